- route:
    id: correct
    description: Search and answer, rewriting the search within its bound until the question is settled
    from:
      uri: direct:correct
      steps:
        - setExchangePattern: InOnly # under InOut, a loop's test would not see the result of its last step
        - bean: plan
        - filter:
            method: { ref: topic, method: hasDomain }
            steps:
              - bean: topic
        - loop:
            doWhile: true
            simple: "${body.state} == 'Searching'"
            steps:
              - split:
                  method: { ref: searches, method: of }
                  aggregationStrategy: searches
                  stopOnException: true
                  steps:
                    - bean: retrieve
              - to: direct:grade-and-generate
              - filter:
                  simple: "${body.state} == 'Unanswered' && ${body.canRewrite}"
                  steps:
                    - bean: rewrite
              - to: direct:deliver
              - filter:
                  method: { ref: stale, method: citesAChangedDocument }
                  steps:
                    - bean: stale # goes round again, until the deadline at most
        - filter:
            method: { ref: web-search, method: mayAnswer }
            steps:
              - to: direct:web-search
        - filter:
            simple: "${body.state} == 'Unanswered'"
            steps:
              - bean: decline

- route:
    id: grade-and-generate
    description: Grade the hits, and draft from those that pass; with no new evidence nothing is generated
    from:
      uri: direct:grade-and-generate
      steps:
        - bean: grade
        - loop:
            doWhile: true
            simple: "${body.state} == 'Graded'"
            steps:
              - bean: generate # streams what is cleared; may ask for another search, or for a query on a table
              - filter:
                  simple: "${body.state} == 'Querying'"
                  steps:
                    - bean: compute # its result is evidence; twice at most

- route:
    id: deliver
    description: Send a draft through the gate, or in observe mode straight out
    from:
      uri: direct:deliver
      steps:
        - filter:
            simple: "${body.state} == 'Unanswered'"
            steps:
              - setBody: { simple: "${body.withPartialDraft}" } # if a part of the question was answered
        - choice:
            when:
              - simple: "${body.state} == 'Drafted' && ${body.gated}"
                steps:
                  - to: direct:gate
              - simple: "${body.state} == 'Drafted'"
                steps:
                  - bean: deliver
