# Posts to Slack when the judge fails an answer. Set SLACK_WEBHOOK_URL to an incoming webhook's address.
- route:
    id: slack-alert
    from:
      uri: "kafka:{{plumbline.kafka.topic-prefix:plumbline}}.audit?groupId=slack-alert&autoOffsetReset={{slack.from:latest}}"
      steps:
        - filter:
            simple: "${body} != null" # a record with no value says that an answer was deleted
            steps:
              - unmarshal: { json: { library: Jackson } }
              - filter:
                  simple: "${body[scores][passed]} == false"
                  steps:
                    - removeHeaders: { pattern: "*" }
                    - setBody: { simple: "The answer ${body[id]} failed its audit. The question was: ${body[question]}" }
                    # Slack would take <!channel> in a question for a command.
                    - setBody: { simple: "${body.replace('&', '&amp;').replace('<', '&lt;').replace('>', '&gt;')}" }
                    - to: "slack:#alerts?webhookUrl=RAW({{slack.webhook.url}})"
