- route:
    id: retry-models
    description: Download and load the models that could not be had at the start
    from:
      uri: "timer:retry-models?period=2s"
      steps:
        - bean: { ref: models, method: retry }
