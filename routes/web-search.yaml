- route:
    id: web-search
    description: One pass over web results, graded and checked like any passages
    from:
      uri: direct:web-search
      steps:
        - bean: web-search # reopens the question if it finds anything
        - filter:
            simple: "${body.searching}"
            steps:
              - to: direct:answer-from-hits
        - filter:
            simple: "${body.searching}"
            steps:
              - bean: decline
