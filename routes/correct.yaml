- route:
    id: correct
    description: Retrieve, grade and generate, rewriting the query within its bound until the question is settled
    from:
      uri: direct:correct
      steps:
        - setExchangePattern: InOnly # under InOut, a loop's test would not see the result of its last step
        - filter:
            method: { ref: topic, method: isEnabled }
            steps:
              - bean: topic
        - loop:
            doWhile: true
            simple: "${body.searching}"
            steps:
              - bean: retrieve
              - bean: grade # settles a question that is off topic
              - filter:
                  simple: "${body.hasEvidence}"
                  steps:
                    - bean: generate # may decline, and propose the next query
              - choice:
                  when:
                    - simple: "${body.hasDraft} && ${body.gated}"
                      steps:
                        - to: direct:gate # may send the question back here
                    - simple: "${body.hasDraft}"
                      steps:
                        - bean: deliver
              - choice:
                  when:
                    - simple: "${body.canRewrite}"
                      steps:
                        - bean: rewrite # settles the question if it has no new query
                    - simple: "${body.searching}"
                      steps:
                        - bean: decline
