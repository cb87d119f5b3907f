- route:
    id: sync-git
    description: Fetch a branch's last commit, and take the files whose content has changed
    from:
      uri: direct:sync-git
      steps:
        - split:
            method: { ref: gitSource, method: list }
            streaming: true
            steps:
              - to: direct:take-item
