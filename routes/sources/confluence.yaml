- route:
    id: sync-confluence
    description: List each space, and take the unrestricted pages and attachments that have a new version
    from:
      uri: direct:sync-confluence
      steps:
        - split:
            method: { ref: confluenceSource, method: list }
            streaming: true
            steps:
              - to: direct:take-item
