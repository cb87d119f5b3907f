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
    description: Check each row of a batch, within the limits; a bad row gets an error and the rest go on
    from:
      uri: direct:check-batch
      steps:
        - bean: { ref: checkLimits, method: admitBatch }
        - bean: { ref: checkBatch, method: checkAll }
