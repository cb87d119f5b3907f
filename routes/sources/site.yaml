- route:
    id: sync-site
    description: Go through a sitemap or follow a site's links, and take the pages that have changed
    from:
      uri: direct:sync-site
      steps:
        - split:
            method: { ref: siteSource, method: list }
            streaming: true
            steps:
              - to: direct:take-item
