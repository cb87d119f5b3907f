- route:
    id: gate
    description: Clear what can be cleared, ask the judge if anything is in doubt, and let only supported claims through
    from:
      uri: direct:gate
      steps:
        - bean: check
        - loop:
            doWhile: true
            simple: "${body.state} == 'InDoubt'"
            steps:
              - bean: judge
              - filter:
                  simple: "${body.needsRepair}"
                  steps:
                    - bean: repair
              - filter:
                  simple: "${body.state} == 'Drafted'"
                  steps:
                    - bean: check
        - bean: gate
