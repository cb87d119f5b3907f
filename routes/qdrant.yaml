- route:
    id: qdrant
    description: Write or delete points, wait until that is searchable, and return how it ended
    from:
      uri: direct:qdrant
      steps:
        - setVariable: { name: collection, simple: "${body.collection}" } # from the settings, never from a caller
        - setHeader: { name: CamelQdrantAction, simple: "${body.action}" }
        - setBody: { simple: "${body.payload}" }
        - toD: "qdrant:${variable.collection}"
        - setBody: { header: CamelQdrantOperationStatus }
