groups:
  - name: plumbline
    rules:
      - alert: PlumblineDown
        expr: up{job="plumbline"} == 0
        for: 2m
        labels: { severity: page }
        annotations: { summary: "An instance does not answer." }
      - alert: PlumblineRequestsFailing
        expr: sum(rate(http_server_requests_seconds_count{job="plumbline", status=~"5..", uri!~"/actuator.*"}[5m])) > 0.05
        for: 5m
        labels: { severity: page }
        annotations: { summary: "Requests are failing or being shed. /actuator/health names the part." }
      - alert: PlumblineLlmFailing
        expr: sum(rate(plumbline_llm_calls_total{outcome="failed"}[5m])) / sum(rate(plumbline_llm_calls_total[5m])) > 0.25
        for: 5m
        labels: { severity: page }
        annotations: { summary: "More than a quarter of the LLM calls fail." }
      - alert: PlumblineBrokerDown
        expr: plumbline_broker_down == 1
        for: 2m
        labels: { severity: page }
        annotations: { summary: "Kafka cannot be used. Questions on it and audit records wait." }
      - alert: PlumblineConsumerFailing
        expr: plumbline_consumer_failed == 1
        for: 2m
        labels: { severity: page }
        annotations: { summary: "A Kafka consumer cannot start or poll. /actuator/health has the cause." }
      - alert: PlumblineModelMissing
        expr: plumbline_model_missing == 1
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: "A local model is not loaded. Grading and checking are weaker." }
      - alert: PlumblineQuestionsWaiting
        expr: max(plumbline_consumer_lag) > 100
        for: 10m
        labels: { severity: page }
        annotations: { summary: "Questions wait on Kafka. Look for an outage, or add an instance." }
      - alert: PlumblineAuditBehind
        expr: max(plumbline_outbox_depth) > 100
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: "Audit records wait for the judge or the broker." }
      - alert: PlumblineDraftsUnfaithful
        expr: sum(increase(plumbline_draft_faithfulness_sum[1h])) / (sum(increase(plumbline_draft_faithfulness_count[1h])) >= 20) < 0.85
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "First drafts stray from their sources. The gate is hiding it from users." }
      - alert: PlumblineBotFaithfulnessFalling
        expr: |
          sum by (bot) (increase(plumbline_observed_faithfulness_sum[1h])) / (sum by (bot) (increase(plumbline_observed_faithfulness_count[1h])) >= 20)
          < sum by (bot) (increase(plumbline_observed_faithfulness_sum[1d] offset 1h)) / (sum by (bot) (increase(plumbline_observed_faithfulness_count[1d] offset 1h)) >= 20) - 0.1
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "A bot's faithfulness is ten points below that of the day before. The audit page has the claims." }
      - alert: PlumblineManyDeclines
        expr: sum(increase(plumbline_answers_total{status!="answered"}[1h])) / (sum(increase(plumbline_answers_total[1h])) >= 20) > 0.5
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "Most questions are declined. Look at the gaps, and at failed documents." }
      - alert: PlumblineSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(plumbline_latency_seconds_bucket[10m]))) > 10
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: "One answer in twenty takes more than ten seconds." }
      - alert: PlumblineSourceFailing
        expr: max by (source) (plumbline_source_failed) == 1
        for: 1h
        labels: { severity: ticket }
        annotations: { summary: "A source cannot be synced. /api/v1/sources has the error." }
      - alert: PlumblineSourceClosed
        expr: max by (source) (plumbline_source_closed) == 1
        labels: { severity: page }
        annotations: { summary: "A source's rights are too old, so its documents answer nobody. /api/v1/sources has the error." }
      - alert: PlumblineBudgetNearlySpent
        expr: max(plumbline_llm_budget_used) >= 0.8
        labels: { severity: ticket }
        annotations: { summary: "Four fifths of today's LLM budget are spent. At the limit, questions fail until midnight UTC." }
      - alert: PlumblineFilesOutOfReach
        expr: max(plumbline_documents_missing) > 0
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: "Files of the corpus folder are out of reach. Is a share not mounted? /api/v1/missing names them." }
