- route:
    id: kafka
    description: Answer a question from Kafka, and commit only once the answer is acknowledged
    autoStartup: false # started when the service is ready
    from:
      uri: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.questions"
      steps:
        - bean: { ref: kafkaEndpoint, method: receive }
        - removeHeaders: { pattern: "*" }
        - doTry:
            steps:
              - to: direct:answer-or-dead-letter
              - to: direct:send-answer
              - bean: { ref: kafkaEndpoint, method: commit }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: kafkaEndpoint, method: pauseAndRewind }

- route:
    id: answer-or-dead-letter
    description: A record that can never be handled becomes a dead letter and a failed Answer
    from:
      uri: direct:answer-or-dead-letter
      steps:
        - doTry:
            steps:
              - bean: { ref: kafkaEndpoint, method: question }
              - to: direct:ask
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: kafkaEndpoint, method: questionToDeadLetter } # rethrows an outage, so that the record is retried
                  - to: direct:dead-letter
                  - bean: { ref: kafkaEndpoint, method: failure }

- route:
    id: send-answer
    description: Send the answer to the answers topic, or to the reply topic that its question names
    from:
      uri: direct:send-answer
      steps:
        - doTry:
            steps:
              - bean: { ref: kafkaEndpoint, method: toAnswerRecord }
              - to: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.answers"
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: kafkaEndpoint, method: unsentToDeadLetter } # rethrows an outage
                  - to: direct:dead-letter

- route:
    id: dead-letter
    description: Send a dead letter, whole if the cluster takes it
    from:
      uri: direct:dead-letter
      steps:
        - doTry:
            steps:
              - to: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.dead-letters"
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: kafkaEndpoint, method: withoutValue }
                  - to: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.dead-letters"

- route:
    id: publish-audit
    description: Send an audit record, and wait for the broker's acknowledgement
    from:
      uri: direct:publish-audit
      steps:
        - bean: { ref: cluster, method: requireTopics }
        - bean: { ref: kafkaEndpoint, method: toAuditRecord }
        - to: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.audit"
