- route:
    id: chat
    description: Call the LLM that plays a role, trying again while waiting may help
    from:
      uri: direct:chat
      steps:
        - loop:
            doWhile: true
            simple: "${body.pending}"
            steps:
              - doTry:
                  steps:
                    - bean: { ref: chat, method: toMessages }
                    - to:
                        uri: langchain4j-chat:plumbline
                        parameters:
                          chatOperation: CHAT_MULTIPLE_MESSAGES
                          chatModel: "#roleChatModel"
                    - bean: { ref: chat, method: accept }
                  doCatch:
                    - exception: [java.lang.Exception]
                      steps:
                        - bean: { ref: chat, method: retryOrFail }
