- route:
    id: outbox
    description: Audit the answers that the wire tap dropped, or that a crash or an outage left behind
    autoStartup: false # started when the service is ready
    from:
      uri: "timer:outbox?period={{plumbline.audit.sweep:5s}}"
      steps:
        - doTry:
            steps:
              - split:
                  method: { ref: outbox, method: overdue }
                  steps:
                    - to: direct:audit-unless-stopping
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: auditor, method: report }

- route:
    id: audit-unless-stopping
    description: A stop leaves the rest of a backlog in the outbox, and waits only for the audits in hand
    from:
      uri: direct:audit-unless-stopping
      steps:
        - filter:
            simple: "${camelContext.isStarted}"
            steps:
              - to: direct:audit

- route:
    id: tally
    description: Count the judged answers into the charts and the review queue, and delete the text that is no longer to be kept
    autoStartup: false
    from:
      uri: "timer:tally?period=1s"
      steps:
        - doTry:
            steps:
              - bean: { ref: tally, method: catchUp }
              - bean: { ref: eraser, method: expire }
              - bean: { ref: accessLog, method: expire }
              - bean: { ref: eraser, method: scrub }
              - bean: { ref: citedPassages, method: sweep }
              - bean: { ref: tally, method: recover }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: tally, method: report }

- route:
    id: gaps
    description: Group the questions that the documents did not answer
    autoStartup: false
    from:
      uri: "timer:gaps?period=1s"
      steps:
        - bean: { ref: gapPlacer, method: catchUp }
