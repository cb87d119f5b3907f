- route:
    id: search
    description: Find passages within the caller's scope and the limits
    from:
      uri: direct:search
      steps:
        - bean: { ref: passageSearch, method: admit }
        - bean: { ref: passageSearch, method: search }
