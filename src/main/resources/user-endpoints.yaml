# The endpoints that users' own routes call. They run in the users' Camel context, and reach Plumbline's through the bean.
- route:
    id: plumbline-ask
    from: { uri: direct:plumbline-ask, steps: [bean: { ref: plumbline, method: ask }] }
- route:
    id: plumbline-check
    from: { uri: direct:plumbline-check, steps: [bean: { ref: plumbline, method: check }] }
- route:
    id: plumbline-search
    from: { uri: direct:plumbline-search, steps: [bean: { ref: plumbline, method: search }] }
- route:
    id: plumbline-put-document
    from: { uri: direct:plumbline-put-document, steps: [bean: { ref: plumbline, method: putDocument }] }
- route:
    id: plumbline-delete-document
    from: { uri: direct:plumbline-delete-document, steps: [bean: { ref: plumbline, method: deleteDocument }] }
