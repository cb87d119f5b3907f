- route:
    id: kafka
    description: Answer a question from Kafka, and commit only once the answer is acknowledged
    autoStartup: false # started when the service is ready
    from:
      uri: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.questions"
      steps:
        - bean: { ref: kafkaDoor, method: receive }
        - removeHeaders: { pattern: "*" }
        - doTry:
            steps:
              - to: direct:answer-or-dead-letter
              - bean: { ref: kafkaDoor, method: toAnswerRecord }
              - to: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.answers"
              - bean: { ref: kafkaDoor, method: commit }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: kafkaDoor, method: pauseAndRewind }

- route:
    id: answer-or-dead-letter
    description: A record that can never be handled becomes a dead letter and a failed Answer
    from:
      uri: direct:answer-or-dead-letter
      steps:
        - doTry:
            steps:
              - bean: { ref: kafkaDoor, method: question }
              - to: direct:ask
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: kafkaDoor, method: toDeadLetter } # rethrows an outage, so that the record is retried
                  - to: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.dead-letters"
                  - bean: { ref: kafkaDoor, method: failure }

- route:
    id: publish-audit
    description: Send an audit record, and wait for the broker's acknowledgement
    from:
      uri: direct:publish-audit
      steps:
        - bean: { ref: cluster, method: requireTopics }
        - bean: { ref: kafkaDoor, method: toAuditRecord }
        - to: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.audit"
