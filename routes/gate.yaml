- route:
    id: gate
    description: Check the draft, have it repaired within the bound, and let only supported claims through
    from:
      uri: direct:gate
      steps:
        - bean: check
        - loop:
            doWhile: true
            simple: "${body.needsRepair}"
            steps:
              - bean: repair
              - filter:
                  simple: "${body.needsCheck}"
                  steps:
                    - bean: check
        - bean: gate
