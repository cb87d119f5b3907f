- route:
    id: slack-socket
    description: Open the socket on which Slack's messages arrive and are stored, and take back the answers that the judge has failed
    autoStartup: false # started when the service is ready, if Slack is set up
    from:
      uri: "timer:slack-socket?period=3s&delay=0"
      steps:
        - doTry:
            steps:
              - bean: { ref: slackSocket, method: connect }
              - bean: { ref: slackEndpoint, method: markWithdrawn }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: slackEndpoint, method: report }

- route:
    id: slack-due
    description: Claim stored messages, so that no other instance answers them
    autoStartup: false
    from:
      uri: "timer:slack-due?period=250&delay=0"
      steps:
        - doTry:
            steps:
              - split:
                  method: { ref: slackEndpoint, method: claim }
                  steps:
                    - to: seda:slack?waitForTaskToComplete=Never
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: slackEndpoint, method: report }

- route:
    id: slack-answer
    description: Answer a message in its thread, with the rights of all who will read the answer
    autoStartup: false
    from:
      uri: seda:slack?concurrentConsumers=4&pollTimeout=200
      steps:
        - setVariable: { name: message, simple: "${body}" }
        - doTry:
            steps:
              - bean: { ref: slackEndpoint, method: question }
              - to: direct:ask
              - bean: { ref: slackEndpoint, method: reply }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: slackEndpoint, method: tellFailure }
            doFinally:
              steps:
                - bean: { ref: slackEndpoint, method: release }
