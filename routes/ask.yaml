- route:
    id: ask
    description: Admit a question, answer it, record the answer, and tap it to the judge
    from:
      uri: direct:ask
      steps:
        - bean: { ref: admission, method: mask }
        - bean: { ref: traces, method: beginQuestion }
        - choice:
            when:
              - method: { ref: answers, method: isKnown }
                steps:
                  - bean: { ref: answers, method: recall }
            otherwise:
              steps:
                - setVariable: { name: request, simple: "${body}" }
                - doTry:
                    steps:
                      - bean: { ref: admission, method: admit }
                      - filter:
                          simple: "${body.inConversation}"
                          steps:
                            - bean: conversation
                      - filter:
                          method: { ref: verifiedAnswers, method: anyExist }
                          steps:
                            - bean: verified
                      - filter:
                          simple: "${body.state} == 'Admitted'"
                          steps:
                            - bean: { ref: reuse, method: lookUp }
                      - filter:
                          simple: "${body.state} == 'Admitted'"
                          steps:
                            - to: direct:correct
                      - setVariable: { name: inquiry, simple: "${body}" }
                      - bean: { ref: answers, method: record }
                      - bean: { ref: reuse, method: remember }
                    doCatch:
                      - exception: [java.lang.Exception]
                        steps:
                          - bean: { ref: answers, method: recordWhatWasSent }
                          - bean: { ref: failedQuestions, method: recordAndRethrow }
                - doTry:
                    steps:
                      - wireTap:
                          uri: direct:audit-answer
                          executorService: judgeThreads
                          dynamicUri: false
                    doCatch:
                      - exception: [java.util.concurrent.RejectedExecutionException]
                        steps:
                          - log: { message: The tap is full; the outbox has the answer, loggingLevel: DEBUG }
