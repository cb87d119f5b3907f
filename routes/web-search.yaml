- route:
    id: web-search
    description: One pass over web results, graded and checked like any passages
    from:
      uri: direct:web-search
      steps:
        - bean: web-search
        - filter:
            simple: "${body.state} == 'Found'"
            steps:
              - to: direct:grade-and-generate
              - to: direct:deliver
