- route:
    id: observe
    description: Record other bots' answers with their outbox rows; a bad one is refused, and the rest go on
    from:
      uri: direct:observe
      steps:
        - bean: { ref: intake, method: record }

- route:
    id: judge-observations
    description: Audit other bots' answers from the outbox, on threads of their own
    autoStartup: false # started when the service is ready
    from:
      uri: "timer:judge-observations?period=500&fixedRate=false"
      steps:
        - doTry:
            steps:
              - split:
                  method: { ref: outbox, method: observed }
                  executorService: observationThreads
                  steps:
                    - to: direct:audit-unless-stopping
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: auditor, method: report }

- route:
    id: kafka-observations
    description: Record the observations of a Kafka record, and commit only once they are stored
    autoStartup: false
    from:
      uri: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.observations"
      parameters:
        groupId: "{{plumbline.kafka.group:plumbline}}-observations"
        consumersCount: 1
      steps:
        - bean: { ref: kafkaEndpoint, method: receive }
        - removeHeaders: { pattern: "*" }
        - doTry:
            steps:
              - to: direct:observe-or-dead-letter
              - bean: { ref: kafkaEndpoint, method: commit }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: kafkaEndpoint, method: pauseAndRewind }

- route:
    id: observe-or-dead-letter
    description: The observations that can never be recorded become a dead letter
    from:
      uri: direct:observe-or-dead-letter
      steps:
        - doTry:
            steps:
              - bean: { ref: kafkaEndpoint, method: observations }
              - to: direct:observe
              - bean: { ref: kafkaEndpoint, method: requireAllRecorded }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: kafkaEndpoint, method: toDeadLetter } # rethrows an outage, so that the record is retried
                  - to: direct:dead-letter
