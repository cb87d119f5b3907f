- route:
    id: correct
    description: Search and answer, rewriting the query within its bound until the question is settled
    from:
      uri: direct:correct
      steps:
        - setExchangePattern: InOnly # under InOut, a loop's test would not see the result of its last step
        - filter:
            method: { ref: conversation, method: isDue }
            steps:
              - bean: conversation
        - bean: plan # settles small talk
        - filter:
            method: { ref: topic, method: isDue }
            steps:
              - bean: topic
        - loop:
            doWhile: true
            simple: "${body.searching}"
            steps:
              - split:
                  method: { ref: probes, method: of } # the parts of the question, or the queries of a rewrite
                  aggregationStrategy: probes
                  stopOnException: true
                  steps:
                    - bean: retrieve
              - to: direct:answer-from-hits
              - choice:
                  when:
                    - method: { ref: stale, method: isDue }
                      steps:
                        - bean: stale # goes round again, until the deadline at most
                    - simple: "${body.canRewrite}"
                      steps:
                        - bean: rewrite # settles the question if it has no new query
                    - simple: "${body.searching}"
                      steps:
                        - bean: decline
        - filter:
            method: { ref: web-search, method: isDue }
            steps:
              - to: direct:web-search

- route:
    id: answer-from-hits
    description: Grade the hits, draft from those that pass, and gate the draft
    from:
      uri: direct:answer-from-hits
      steps:
        - bean: grade # settles a question that is off topic
        - filter:
            simple: "${body.hasEvidence}"
            steps:
              - bean: generate # may decline, and propose the next query
        - choice:
            when:
              - simple: "${body.hasDraft} && ${body.gated}"
                steps:
                  - to: direct:gate # may leave the question open
              - simple: "${body.hasDraft}"
                steps:
                  - bean: deliver
        - filter:
            method: { ref: doubt, method: isDue }
            steps:
              - bean: doubt # opens the question again
        - filter:
            method: { ref: disagreement, method: isDue }
            steps:
              - bean: disagreement
