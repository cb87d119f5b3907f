# Each route drops the request's headers and query parameters first, so that none is echoed or reaches Kafka.
- onException:
    exception: [java.lang.Exception]
    handled: { constant: "true" }
    steps:
      - bean: { ref: httpEndpoint, method: replyWithProblem }

- route:
    id: http-ask
    description: Answer a question
    errorHandler: { defaultErrorHandler: {} }
    from:
      uri: platform-http:/api/v1/ask?httpMethodRestrict=POST
      steps:
        - removeHeaders: { pattern: "*" }
        - bean: { ref: httpEndpoint, method: question } # with Accept: text/event-stream, steps and cleared sentences are sent as they come
        - to: direct:ask
        - bean: { ref: httpEndpoint, method: reply }

- route:
    id: http-check
    description: Check someone else's answer, or a batch of them, against the sources given or the documents
    errorHandler: { defaultErrorHandler: {} }
    from:
      uri: platform-http:/api/v1/check?httpMethodRestrict=POST
      steps:
        - removeHeaders: { pattern: "*" }
        - bean: { ref: checkEndpoint, method: read }
        - to: direct:check-any
        - bean: { ref: httpEndpoint, method: reply }

- route:
    id: http-search
    description: Find passages
    errorHandler: { defaultErrorHandler: {} }
    from:
      uri: platform-http:/api/v1/search?httpMethodRestrict=POST
      steps:
        - removeHeaders: { pattern: "*" }
        - bean: { ref: httpEndpoint, method: search }
        - to: direct:search
        - bean: { ref: httpEndpoint, method: reply }

- route:
    id: http-observe
    description: Record other bots' answers
    errorHandler: { defaultErrorHandler: {} }
    from:
      uri: platform-http:/api/v1/observations?httpMethodRestrict=POST
      steps:
        - removeHeaders: { pattern: "*" }
        - bean: { ref: observationEndpoint, method: read }
        - to: direct:observe
        - bean: { ref: observationEndpoint, method: reply }

- route:
    id: http-traces
    description: Record the answers in other bots' OpenTelemetry spans
    errorHandler: { defaultErrorHandler: {} }
    from:
      uri: platform-http:/v1/traces?httpMethodRestrict=POST
      steps:
        - removeHeaders: { pattern: "*" }
        - bean: { ref: observationEndpoint, method: readSpans }
        - to: direct:observe
        - bean: { ref: observationEndpoint, method: replyToSpans }

- route:
    id: stop-questions
    description: Stop the questions whose askers have asked for that, on any instance
    from:
      uri: timer:stops?period=250
      steps:
        - doTry:
            steps:
              - bean: { ref: stops, method: carryOut }
            doCatch:
              - exception: [org.springframework.dao.DataAccessException]
                steps:
                  - log: { message: "Requests to stop wait for the database", loggingLevel: DEBUG }
