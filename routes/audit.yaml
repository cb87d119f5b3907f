- route:
    id: audit-answer
    description: The wire tap's end
    from:
      uri: direct:audit-answer
      steps:
        - setBody: { simple: "${body.id}" }
        - to: direct:audit

- route:
    id: audit
    description: Judge a recorded answer and publish its scores, under a lease on its outbox row
    from:
      uri: direct:audit
      steps:
        - setVariable: { name: answerId, simple: "${body}" }
        - filter:
            method: { ref: outbox, method: lease }
            steps:
              - doTry:
                  steps:
                    - filter:
                        method: { ref: traces, method: isOn }
                        steps:
                          - setVariable: { name: traceparent, method: { ref: outbox, method: traceOf } }
                    - bean: { ref: traces, method: beginAudit }
                    - bean: { ref: auditor, method: judge }
                    - to: direct:publish-audit
                    - bean: { ref: auditor, method: acknowledge }
                  doCatch:
                    - exception: [java.lang.Exception]
                      steps:
                        - bean: { ref: auditor, method: postpone }
