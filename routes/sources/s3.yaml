- route:
    id: sync-s3
    description: List a bucket page by page, and take the objects whose ETag has changed
    from:
      uri: direct:sync-s3
      steps:
        - split:
            method: { ref: s3Source, method: list }
            streaming: true
            steps:
              - to: direct:take-item
