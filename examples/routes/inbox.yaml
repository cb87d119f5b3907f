# Takes each file that is dropped into the folder INBOX_DIR as a document under inbox/.
# The file then moves to .done, or to .failed if it cannot be read. Any other Camel component can feed documents so.
- route:
    id: inbox
    from:
      uri: "file:{{inbox.dir}}?recursive=true&readLock=changed&move=.done&moveFailed=.failed"
      steps:
        - setHeader: { name: path, simple: "inbox/${file:name}" }
        - setHeader: { name: tags, constant: "scanned" }
        - to: direct:plumbline-put-document
