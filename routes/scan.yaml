- route:
    id: scan
    description: Compare new and changed documents with the others, and have the judge confirm their conflicts
    autoStartup: false # started when the service is ready
    from:
      uri: "timer:scan?period=1s"
      steps:
        - doTry:
            steps:
              - filter:
                  method: { ref: scan, method: isDue }
                  steps:
                    - bean: { ref: scan, method: findAlike }
                    - bean: { ref: scan, method: confirm }
                    - bean: { ref: scan, method: record }
            doCatch:
              - exception: [java.lang.Exception]
                steps:
                  - bean: { ref: scan, method: fail }
