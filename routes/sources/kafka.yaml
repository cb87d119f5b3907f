- route:
    id: kafka-documents
    description: Put or delete the document of a Kafka record, and commit only once that is stored
    autoStartup: false # started when the service is ready
    from:
      uri: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.documents"
      parameters:
        groupId: "{{plumbline.kafka.group:plumbline}}-documents"
        consumersCount: 1
      steps:
        - bean: { ref: kafkaEndpoint, method: receiveDocument }
        - removeHeaders: { pattern: "*" }
        - doTry:
            steps:
              - to: direct:document-or-dead-letter
              - bean: { ref: kafkaEndpoint, method: commit }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: kafkaEndpoint, method: pauseAndRewind }

- route:
    id: document-or-dead-letter
    description: A record that can never be used becomes a dead letter
    from:
      uri: direct:document-or-dead-letter
      steps:
        - doTry:
            steps:
              - bean: { ref: documentRecords, method: apply }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: kafkaEndpoint, method: toDeadLetter } # rethrows an outage, so that the record is retried
                  - to: direct:dead-letter
