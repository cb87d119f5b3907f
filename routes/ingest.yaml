- route:
    id: watch
    description: Compare the corpus folder and the uploads with the records, and mend the index after an outage or another instance's change
    autoStartup: false # started once the first import is done
    from:
      uri: "timer:watch?period={{plumbline.corpus.watch:2s}}"
      steps:
        - doTry:
            steps:
              - filter:
                  method: { ref: indexUpkeep, method: isBehind }
                  steps:
                    - bean: { ref: indexUpkeep, method: reconcile }
              - bean: { ref: sync, method: compare }
              - bean: { ref: changeLog, method: dropOld }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: sync, method: report }

- route:
    id: refresh-pages
    description: Fetch the web pages that are due
    autoStartup: false
    from:
      uri: "timer:refresh-pages?period={{plumbline.corpus.watch:2s}}"
      steps:
        - doTry:
            steps:
              - bean: { ref: webPages, method: refresh }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: sync, method: report }

- route:
    id: ingest
    description: Add or replace one document
    from:
      uri: direct:ingest
      steps:
        - bean: { ref: ingestion, method: read }
        - bean: { ref: ingestion, method: embed }
        - bean: { ref: indexer, method: publish }
