- route:
    id: sync-folder
    description: Bring the records and the index in step with the corpus folder
    from:
      uri: direct:sync-folder
      steps:
        - split:
            method: { ref: corpusFolder, method: changes }
            stopOnException: true
            steps:
              - to: direct:ingest
        - bean: { ref: library, method: reconcile }

- route:
    id: ingest
    description: Add, replace or remove one document
    from:
      uri: direct:ingest
      steps:
        - choice:
            when:
              - simple: "${body.removal}"
                steps:
                  - bean: { ref: library, method: remove }
            otherwise:
              steps:
                - bean: { ref: ingestion, method: read }
                - bean: { ref: ingestion, method: embed }
                - bean: { ref: library, method: publish }
