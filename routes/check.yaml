- route:
    id: check-any
    description: Where every endpoint sends a check
    from:
      uri: direct:check-any
      steps:
        - choice:
            when:
              - simple: "${body} is 'dev.plumbline.answer.steps.DocumentCheck$Batch'"
                steps:
                  - to: direct:check-batch
              - simple: "${body} is 'dev.plumbline.check.CheckRequest'"
                steps:
                  - to: direct:check
            otherwise:
              steps:
                - to: direct:check-documents

- route:
    id: check
    description: Check one answer against the sources given, within the limits
    from:
      uri: direct:check
      steps:
        - bean: { ref: checkLimits, method: admit }
        - bean: { ref: claimChecker, method: checkNow }

- route:
    id: check-batch
    description: Check each row of a batch, within the limits, and against the documents if its contexts are an empty cell; a bad row gets an error and the rest go on
    from:
      uri: direct:check-batch
      steps:
        - bean: { ref: documentCheck, method: checkAll }

- route:
    id: check-documents
    description: Check one answer against the documents within the caller's scope
    from:
      uri: direct:check-documents
      steps:
        - bean: { ref: documentCheck, method: findPassages }
        - bean: { ref: documentCheck, method: check }
