- route:
    id: sources-due
    description: Claim the sources that are due, so that no other instance syncs them meanwhile
    autoStartup: false # started when the service is ready
    from:
      uri: "timer:sources?period={{plumbline.corpus.watch:2s}}"
      steps:
        - doTry:
            steps:
              - bean: { ref: abandonedSources, method: review }
              - split:
                  method: { ref: sourceSync, method: due }
                  steps:
                    - to: seda:sources?waitForTaskToComplete=Never
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: sync, method: report }

- route:
    id: sources
    description: Sync up to four sources at once
    from:
      uri: seda:sources?concurrentConsumers=4&pollTimeout=200
      steps:
        - to: direct:sync-source

- route:
    id: sync-source
    description: Take a source's rights and its new and changed documents, and remove those that a whole listing lacks
    from:
      uri: direct:sync-source
      steps:
        - doTry:
            steps:
              - bean: { ref: sourceSync, method: begin }
              - split:
                  method: { ref: sourceSync, method: list }
                  streaming: true
                  steps:
                    - filter:
                        method: { ref: sourceSync, method: isWanted }
                        steps:
                          - bean: { ref: sourceSync, method: applyRights }
                          - filter:
                              method: { ref: sourceSync, method: needsFetching }
                              steps:
                                - bean: { ref: sourceSync, method: fetch }
              - bean: { ref: sourceSync, method: removeMissing }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: sourceSync, method: fail }
        - bean: { ref: sourceSync, method: finish }
