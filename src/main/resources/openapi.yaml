openapi: 3.1.0
info:
  title: Plumbline
  version: "1"
  summary: Answers from your documents, checked claim by claim.
  description: Later releases may add fields, but rename and remove none.

security: [{}, { key: [] }]

paths:
  /api/v1/ask:
    post:
      operationId: ask
      summary: Answer a question. A decline is a 200.
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: "#/components/schemas/Question" } }
          text/plain: { schema: { type: string } }
      responses:
        "200":
          description: The Answer. As a stream, a `step` event for each Step and a `delta` event with `text` for checked sentences, then `answer` with the Answer or `error` with a Problem.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Answer" } }
            text/event-stream: { schema: { type: string } }
        default: &problem
          description: What went wrong, and how to fix it.
          content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
  /api/v1/check:
    post:
      operationId: check
      summary: Check one answer, or a batch, against the sources given or the documents.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [answer, contexts]
              properties:
                { answer: &text { type: string }, contexts: &texts { type: array, items: { type: string } }, question: &optionalText { type: [string, "null"] },
                  useDocuments: { type: boolean, description: Also look each claim up in the caller's documents. `contexts` may then be empty. }, tags: *texts }
          text/csv: { schema: *text }
          application/x-ndjson: { schema: *text }
      responses:
        "200":
          description: A Check for one answer, and a Batch for a table.
          content: { application/json: { schema: { oneOf: [{ $ref: "#/components/schemas/Check" }, { $ref: "#/components/schemas/Batch" }] } } }
        default: *problem
  /api/v1/search:
    post:
      operationId: search
      summary: Find passages.
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [query], properties: { query: *text, limit: { type: integer, minimum: 1, maximum: 100 }, tags: *texts } }
      responses:
        "200":
          description: Best first.
          content:
            application/json:
              schema:
                type: object
                required: [passages]
                properties:
                  passages:
                    type: array
                    items:
                      type: object
                      required: [source, title, text, score]
                      properties:
                        { source: *text, title: *text, page: &page { type: [integer, "null"] }, text: *text, score: &number { type: number },
                          url: *text, outdated: { type: boolean }, similarity: *number, relevance: &optionalNumber { type: [number, "null"] } }
        default: *problem
  /api/v1/samples:
    get:
      operationId: samples
      summary: Questions to try.
      responses:
        "200": { description: "The questions, and some subjects that the documents cover.", content: { application/json: { schema: { type: object, properties: { questions: *texts, subjects: *texts } } } } }
        default: *problem
  /api/v1/answers:
    get:
      operationId: listAnswers
      summary: List recorded answers, newest first.
      parameters:
        - &q { name: q, in: query, description: Words that the question or the answer must have, schema: *text }
        - &status { name: status, in: query, schema: { $ref: "#/components/schemas/Status" } }
        - &verdict { name: verdict, in: query, description: Of the first draft, schema: { $ref: "#/components/schemas/Verdict" } }
        - &judge { name: judge, in: query, description: What the judge said of the delivered answer, schema: { enum: [passed, failed] } }
        - &days { name: days, in: query, description: Only the last days, schema: { type: integer, minimum: 1, maximum: 366 } }
        - &caller { name: caller, in: query, description: The caller's name, schema: *text }
        - &via { name: via, in: query, description: How the caller came in, schema: *text }
        - &gap { name: gap, in: query, description: A gap's id, schema: *text }
        - &bot { name: bot, in: query, description: "Only this bot's answers; ours are those of `plumbline`", schema: *text }
        - &version { name: version, in: query, description: Only those of this version of a bot, schema: *text }
        - &rated { name: feedback, in: query, schema: { enum: [helpful, unhelpful, commented] } }
        - &unfaithful { name: unfaithful, in: query, description: Only first drafts with a claim that is not supported, schema: { type: boolean } }
        - &from { name: from, in: query, description: From this time on. It takes the place of `days`, schema: { type: string, format: date-time } }
        - &to { name: to, in: query, description: Before this time, schema: { type: string, format: date-time } }
        - { name: before, in: query, description: The `next` of the page before, schema: *text }
        - &limit { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 25 } }
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [answers]
                properties:
                  next: *text
                  answers:
                    type: array
                    items:
                      type: object
                      properties:
                        { id: *text, time: &time { type: string, format: date-time }, status: { $ref: "#/components/schemas/Status" }, question: *text,
                          verdict: *optionalText, faithfulness: *optionalNumber, rewrites: &count { type: integer, minimum: 0 }, millis: *count, cost: *optionalNumber,
                          bot: *text, version: *text, withdrawn: { type: boolean }, caller: &optionalCaller { oneOf: [{ $ref: "#/components/schemas/Caller" }, { type: "null" }] } }
        default: *problem
  /api/v1/answers/{id}:
    parameters: &id [{ name: id, in: path, required: true, schema: *text }]
    get:
      operationId: getAnswer
      summary: A recorded Answer, with its audit record once judged, and any feedback.
      responses:
        "200": { description: The Answer., content: { application/json: { schema: { $ref: "#/components/schemas/Answer" } } } }
        default: *problem
    delete:
      operationId: deleteAnswer
      summary: Delete an answer.
      responses: &gone { "204": { description: Done. }, default: *problem }
  /api/v1/answers/{id}/stop:
    parameters: *id
    post:
      operationId: stopAnswer
      summary: Stop the caller's question that was sent to /api/v1/ask under this id. What was streamed of its answer is recorded.
      responses: { "202": { description: "It stops within a second, or if it arrives within a minute." }, default: *problem }
  /api/v1/answers/{id}/share:
    parameters: *id
    post:
      operationId: shareAnswer
      summary: Let others read one of the caller's own answers.
      responses:
        "200": { description: Its token., content: { application/json: { schema: { type: object, properties: { token: *text } } } } }
        default: *problem
  /api/v1/shared/{token}:
    parameters: [{ name: token, in: path, required: true, schema: *text }]
    get:
      operationId: getSharedAnswer
      summary: A shared Answer, without its trace, and without what came from documents that the caller may not read.
      responses:
        "200": { description: The Answer., content: { application/json: { schema: { $ref: "#/components/schemas/Answer" } } } }
        default: *problem
  /api/v1/answers/{id}/feedback:
    parameters: *id
    post:
      operationId: giveFeedback
      summary: Say whether an answer helped, or label it.
      requestBody: { required: true, content: &feedback { application/json: { schema: { $ref: "#/components/schemas/Feedback" } } } }
      responses:
        "200": { description: All the feedback on the answer., content: *feedback }
        default: *problem
  /api/v1/answers/{id}/labels:
    parameters: *id
    delete:
      operationId: withdrawLabels
      summary: Take back the caller's own labels on an answer.
      parameters:
        - { name: reviewer, in: query, description: As it was sent with the label, schema: *text }
        - { name: about, in: query, description: Only the label on this text, schema: { enum: [answer, draft] } }
      responses: *gone
  /api/v1/conversations:
    get:
      operationId: listConversations
      summary: The caller's conversations, the latest first.
      parameters: [{ name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 50 } }]
      responses:
        "200":
          description: Each under its first question.
          content:
            application/json:
              schema:
                type: object
                properties: { conversations: { type: array, items: { type: object, properties: { id: *text, title: *text, turns: *count, updatedAt: *time } } } }
        default: *problem
  /api/v1/conversations/{id}:
    parameters: *id
    get:
      operationId: getConversation
      summary: A conversation's last 200 answers, oldest first.
      responses:
        "200":
          description: The answers, and the questions that ended in an error; none for an unknown id.
          content:
            application/json:
              schema:
                type: object
                properties:
                  answers: { type: array, items: { $ref: "#/components/schemas/Answer" } }
                  failed: { type: array, items: { type: object, properties: { id: *text, question: *text, time: *time } } }
        default: *problem
    delete:
      operationId: deleteConversation
      summary: Delete a conversation's answers.
      responses: *gone
  /api/v1/labels:
    get:
      operationId: exportLabels
      summary: The reviewers' labels, as calibrate reads them.
      parameters: [*days]
      responses: &lines
        "200": { description: JSON Lines., content: { application/x-ndjson: { schema: *text } } }
        default: *problem
  /api/v1/audit/summary:
    get:
      operationId: summary
      summary: Totals over time, and the checker's agreement with reviewers.
      parameters: [&week { name: days, in: query, schema: { type: integer, minimum: 1, maximum: 366, default: 7 } }, *bot, *version]
      responses:
        "200":
          description: A bucket's totals count `answers`, those that were `judged`, each status and each first-draft verdict, and sum `rewrites`, `millis`, `cost` and, over `scored` drafts, `faithfulness`.
          content:
            application/json:
              schema:
                type: object
                properties:
                  buckets: &buckets { type: array, items: { type: object, properties: { start: *time, totals: { type: object, additionalProperties: *number } } } }
                  failed: *count
                  feedback: { type: object, properties: { helpful: *count, unhelpful: *count, commented: *count } }
                  review:
                    type: object
                    properties:
                      agreement: *optionalNumber
                      kappa: *optionalNumber
                      kappaReason: *optionalText
                      kappaInterval: { type: [object, "null"], properties: { low: *number, high: *number } }
                      confusion: { type: object, properties: { truePositives: *count, falsePositives: *count, falseNegatives: *count, trueNegatives: *count } }
        default: *problem
  /api/v1/audit/bots:
    get:
      operationId: listBots
      summary: The totals over time of each version of each bot.
      parameters: [*week, *limit]
      responses:
        "200":
          description: Those that answered most. A bot's versions are in the order of their first answers.
          content: { application/json: { schema: { type: object, properties: { bots: { type: array, items: { type: object, properties: { bot: *text, version: *text, buckets: *buckets } } } } } } }
        default: *problem
  /api/v1/audit/callers:
    get:
      operationId: listCallers
      summary: Who asked, and how often.
      parameters: [*days, *limit]
      responses:
        "200":
          description: Those who asked most first.
          content:
            application/json:
              schema:
                type: object
                properties: { callers: { type: array, items: { type: object, properties: { name: *text, via: *text, questions: *count, answered: *count } } } }
        default: *problem
  /api/v1/audit/failures:
    get:
      operationId: listFailures
      summary: The questions of the last 30 days that ended in an error.
      parameters: [*days, *limit]
      responses:
        "200":
          description: Newest first. Only an administrator gets the `detail`.
          content:
            application/json:
              schema:
                type: object
                properties:
                  failures: { type: array, items: { type: object, properties: { id: *text, time: *time, question: *text, caller: *optionalCaller, title: *text, detail: *optionalText } } }
        default: *problem
  /api/v1/audit/queue:
    get:
      operationId: reviewQueue
      summary: First drafts that wait for a label.
      parameters: [*days, *bot]
      responses:
        "200":
          description: The newest ten of each kind.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        { id: *text, reason: { enum: [random, doubtful] }, question: *text, draft: *text,
                          evidence: &citations { type: array, items: { $ref: "#/components/schemas/Citation" } } }
        default: *problem
  /api/v1/audit/gaps:
    get:
      operationId: listGaps
      summary: Unanswered questions, grouped by meaning.
      parameters: [*limit, *days]
      responses:
        "200":
          description: The most asked first.
          content:
            application/json:
              schema:
                type: object
                properties: { gaps: { type: array, items: { type: object, properties: { id: *text, title: *text, count: *count, lastAsked: *time, questions: *texts } } } }
        default: *problem
  /api/v1/audit/gaps/{id}:
    parameters: *id
    delete:
      operationId: dismissGap
      summary: Dismiss a gap that has been filled.
      responses: *gone
  /api/v1/audit/gaps/{id}/restore:
    parameters: *id
    post:
      operationId: restoreGap
      summary: Bring back a gap that was dismissed.
      responses: *gone
  /api/v1/audit/answers.csv:
    get:
      operationId: exportAnswers
      summary: Recorded answers as a spreadsheet.
      parameters: [*q, *status, *verdict, *judge, *days, *caller, *via, *gap, *bot, *version, *rated, *unfaithful, *from, *to]
      responses:
        "200": { description: CSV., content: { text/csv: { schema: *text } } }
        default: *problem
  /api/v1/audit/questions.jsonl:
    get:
      operationId: exportDataSet
      summary: Recorded questions as a data set for eval.
      parameters: [*q, *status, *verdict, *judge, *days, *caller, *via, *gap, *bot, *version, *rated, *unfaithful, *from, *to]
      responses: *lines
  /api/v1/observations:
    post:
      operationId: observe
      summary: Record another bot's answer, or up to 1,000, for the judge.
      requestBody:
        required: true
        content:
          application/json: { schema: { oneOf: [{ $ref: "#/components/schemas/Observation" }, { type: array, items: { $ref: "#/components/schemas/Observation" } }] } }
          application/x-ndjson: { schema: *text }
      responses:
        "202":
          description: The ids of those that are recorded, in order, and why any other is not. If none is, the reply is the first one's Problem.
          content:
            application/json:
              schema: { type: object, required: [ids], properties: { ids: *texts, errors: { type: array, items: { type: object, properties: { index: *count, status: *count, detail: *text } } } } }
        default: *problem
  /v1/traces:
    post:
      operationId: exportTraces
      summary: Record the answers in an OTLP export of OpenTelemetry spans.
      requestBody: { required: true, content: { application/x-protobuf: {}, application/json: { schema: { type: object } } } }
      responses:
        "200": { description: "OTLP's reply, which counts the spans that were refused.", content: { application/x-protobuf: {}, application/json: { schema: { type: object } } } }
        default: *problem
  /api/v1/inbox:
    get:
      operationId: inbox
      summary: What waits for the caller, as an owner of documents.
      parameters: [{ name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 50 } }]
      responses:
        "200":
          description: Each under its answer's id, or if it is suspended, under the verified answer's.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        { id: *text, kind: { enum: [suspended, complaint, withdrawn, gap] }, time: *time, question: *text, answer: *text, comment: *optionalText, sources: *texts, count: *count }
        default: *problem
  /api/v1/inbox/{id}:
    parameters: *id
    post:
      operationId: settleAnswer
      summary: Settle an answer in the inbox. Its asker sees the outcome and the note.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [outcome]
              properties:
                outcome: &outcome { enum: [verified, outdated, fixed, dismissed] }
                note: *text
                verified: { type: string, description: "For `verified`, the id of the verified answer." }
                source: { type: string, description: "For `outdated`, the document to mark." }
                expected: { type: string, description: "A right answer, for the regression set." }
      responses:
        "200": { description: The outcome., content: { application/json: { schema: { $ref: "#/components/schemas/Outcome" } } } }
        default: *problem
  /api/v1/verified:
    get:
      operationId: listVerified
      summary: The verified answers that the caller owns.
      responses:
        "200": { description: The latest first., content: { application/json: { schema: { type: object, properties: { verified: { type: array, items: { $ref: "#/components/schemas/Verified" } } } } } } }
        default: *problem
    post:
      operationId: addVerified
      summary: Write a verified answer.
      requestBody: &verifiedBody { required: true, content: &verified { application/json: { schema: { $ref: "#/components/schemas/Verified" } } } }
      responses: { "201": &oneVerified { description: The verified answer., content: *verified }, default: *problem }
  /api/v1/verified/{id}:
    parameters: *id
    get:
      operationId: getVerified
      summary: A verified answer.
      responses: { "200": *oneVerified, default: *problem }
    put:
      operationId: replaceVerified
      summary: Replace a verified answer. That also ends its suspension.
      requestBody: *verifiedBody
      responses: { "200": *oneVerified, default: *problem }
    delete:
      operationId: deleteVerified
      summary: Delete a verified answer.
      responses: *gone
  /api/v1/outdated:
    get:
      operationId: listOutdated
      summary: The caller's documents and statements that are marked as outdated.
      responses:
        "200":
          description: The latest first. With an empty `quote` the mark is for the whole document.
          content:
            application/json:
              schema: { type: object, properties: { outdated: { type: array, items: { type: object, properties: { id: *text, source: *text, title: *text, quote: *text, by: *text, time: *time } } } } }
        default: *problem
    post:
      operationId: markOutdated
      summary: Stop a document from answering, until it has other content.
      requestBody: { required: true, content: { application/json: { schema: { type: object, required: [source], properties: { source: *text } } } } }
      responses:
        "201": { description: The mark's id., content: { application/json: { schema: { type: object, properties: { id: *text } } } } }
        default: *problem
  /api/v1/outdated/{id}:
    parameters: *id
    delete:
      operationId: unmarkOutdated
      summary: Take a mark back.
      responses: *gone
  /api/v1/regressions.jsonl:
    get:
      operationId: exportRegressions
      summary: The caller's verified answers and confirmed complaints, as a data set for eval.
      responses: *lines
  /api/v1/findings:
    get:
      operationId: listFindings
      summary: Statements that conflict, near copies, and old documents that are still cited.
      responses:
        "200":
          description: Those of which the caller may read every side.
          content:
            application/json:
              schema:
                type: object
                required: [findings]
                properties:
                  scan: &scan { type: object, properties: { state: { enum: [never, running, done] }, waiting: { type: [integer, "null"] }, error: *optionalText } }
                  findings:
                    type: array
                    items:
                      type: object
                      properties:
                        id: *text
                        kind: { enum: [conflict, duplicate, stale] }
                        sides: { type: array, items: { type: object, properties: { source: *text, title: *text, quote: *text, date: *optionalText, cited: *count, own: { type: boolean } } } }
        default: *problem
  /api/v1/findings/scan:
    post:
      operationId: scan
      summary: Start scanning. From then on each change of a document is scanned.
      responses:
        "202": { description: How far it is., content: { application/json: { schema: *scan } } }
        default: *problem
  /api/v1/findings/{id}:
    parameters: *id
    delete:
      operationId: dismissFinding
      summary: Dismiss a finding that is none.
      responses: *gone
  /api/v1/findings/{id}/settle:
    parameters: *id
    post:
      operationId: settleFinding
      summary: Name the source that holds, and the other side is marked as outdated. For a stale document name none.
      requestBody: { required: true, content: { application/json: { schema: { type: object, properties: { holds: *text } } } } }
      responses: *gone
  /api/v1/documents:
    get:
      operationId: listDocuments
      summary: List the documents, or with `url` get one web page's entry.
      parameters: [{ name: url, in: query, schema: *text }]
      responses:
        "200":
          description: The list, or the entry.
          content:
            application/json:
              schema:
                oneOf:
                  - { type: object, required: [documents], properties: { documents: { type: array, items: { $ref: "#/components/schemas/Document" } }, defaultGroups: *texts, progress: *text } }
                  - $ref: "#/components/schemas/Document"
        default: *problem
    post:
      operationId: addPage
      summary: Add a web page, or fetch it again.
      requestBody: { required: true, content: { application/json: { schema: { type: object, required: [url], properties: { url: *text, tags: *texts, groups: *texts } } } } }
      responses: &added
        "200": &document { description: The entry., content: { application/json: { schema: { $ref: "#/components/schemas/Document" } } } }
        "201": *document
        "202":
          description: Still indexing after 20 seconds.
          content: { application/json: { schema: { type: object, properties: { path: *text, status: { const: indexing }, statusUrl: *text } } } }
        default: *problem
    delete:
      operationId: deletePage
      summary: Delete a web page.
      parameters: [{ name: url, in: query, required: true, schema: *text }]
      responses: *gone
  /api/v1/documents/{path}:
    parameters: &path [{ name: path, in: path, required: true, description: May hold slashes, schema: *text }]
    get:
      operationId: getDocument
      summary: A document's entry.
      responses: { "200": *document, default: *problem }
    patch:
      operationId: changeDocument
      summary: Replace the tags or the groups that a document was given, at once.
      description: It also takes the path of a file that brought its groups from a restricted folder, or of a folder of such files. For a folder the reply lists `documents`.
      parameters: [{ name: url, in: query, description: A web page's URL in place of the path, schema: *text }]
      requestBody: { required: true, content: { application/json: { schema: { type: object, properties: { tags: *texts, groups: *texts } } } } }
      responses: *added
    put:
      operationId: putDocument
      summary: Add or replace a document.
      parameters:
        - { name: tags, in: query, description: With commas between. Without it a replaced document keeps its tags, schema: *text }
        - { name: groups, in: query, description: The same for the groups that may read it, schema: *text }
        - { name: If-None-Match, in: header, description: Answer 409 in place of replacing a document, schema: { const: "*" } }
      requestBody: { required: true, content: { "*/*": {} } }
      responses: *added
    delete:
      operationId: deleteDocument
      summary: Delete an upload.
      responses: *gone
  /api/v1/missing:
    get:
      operationId: listMissing
      summary: The folders and sources whose documents are kept although they cannot be found.
      responses:
        "200":
          description: Each with the number of its documents.
          content: { application/json: { schema: { type: object, required: [missing], properties: { missing: { type: array, items: { type: object, properties: { path: *text, documents: *count, reason: *text } } } } } } }
        default: *problem
    delete:
      operationId: deleteMissing
      summary: Delete those documents.
      parameters: [{ name: path, in: query, description: Only those of this folder or source, schema: *text }]
      responses:
        "200": { description: How many were deleted., content: { application/json: { schema: { type: object, required: [deleted], properties: { deleted: *count } } } } }
        default: *problem
  /api/v1/sources:
    get:
      operationId: listSources
      summary: The sources and their states.
      responses:
        "200": { description: The sources., content: { application/json: { schema: { type: object, required: [sources], properties: { sources: { type: array, items: { $ref: "#/components/schemas/Source" } } } } } } }
        default: *problem
  /api/v1/sources/{name}:
    parameters: &name [{ name: name, in: path, required: true, schema: *text }]
    get:
      operationId: getSource
      summary: A source's state.
      responses: { "200": &source { description: The state., content: { application/json: { schema: { $ref: "#/components/schemas/Source" } } } }, default: *problem }
  /api/v1/sources/{name}/sync:
    parameters: *name
    post:
      operationId: syncSource
      summary: Have a source synced now.
      responses: { "202": *source, default: *problem }
  /api/v1/access:
    post:
      operationId: explainAccess
      summary: Say why a person can or cannot read a document.
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, required: [path], properties: { path: *text, email: *text, oid: *text, groups: *texts, guest: { type: boolean } } } } }
      responses:
        "200":
          description: They can read it if they pass every level.
          content:
            application/json:
              schema:
                type: object
                properties:
                  path: *text
                  readable: { type: boolean }
                  levels:
                    type: array
                    items: { type: object, properties: { level: { enum: [role, groups, freshness, source] }, passed: { type: boolean }, reason: *text, anyOf: *texts, through: *texts } }
        default: *problem
  /api/v1/access-log:
    get:
      operationId: listAccessLog
      summary: The access log, newest first.
      parameters:
        - &entryKind { name: kind, in: query, schema: &entryKinds { enum: [sign-in, refusal, rights, read, deletion, export] } }
        - *caller
        - *from
        - *to
        - { name: before, in: query, description: The "next" of the page before., schema: *text }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 100 } }
      responses:
        "200":
          description: A page of entries.
          content:
            application/json:
              schema:
                type: object
                properties:
                  entries: { type: array, items: { type: object, properties: { time: *text, kind: *entryKinds, caller: *text, via: *text, address: *text, subject: *text, detail: *text } } }
                  next: *optionalText
        default: *problem
  /api/v1/access-log.csv:
    get:
      operationId: exportAccessLog
      summary: The access log as a spreadsheet.
      parameters: [*entryKind, *caller, *from, *to]
      responses:
        "200": { description: CSV., content: { text/csv: { schema: *text } } }
        default: *problem
  /api/v1/files/{path}:
    parameters: *path
    get:
      operationId: getFile
      summary: A document itself.
      responses:
        "200": { description: "A PDF as it is, any text as plain text, and the rest as a download.", content: { application/pdf: {}, text/plain: {}, application/octet-stream: {} } }
        default: *problem
  /api/v1/openapi.json:
    get:
      operationId: openApi
      summary: This description.
      responses: &anyJson
        "200": { description: JSON., content: { application/json: { schema: { type: object } } } }
        default: *problem
  /api/v1/schemas/{topic}.json:
    parameters: [{ name: topic, in: path, required: true, schema: { enum: [questions, answers, audit, observations] } }]
    get:
      operationId: topicSchema
      summary: The JSON Schema of a topic's values.
      responses: *anyJson
  /v1/models:
    get:
      operationId: listModels
      summary: The one model, as OpenAI's API lists it.
      responses:
        "200":
          description: The list.
          content: { application/json: { schema: { type: object, properties: { object: { const: list }, data: { type: array, items: { $ref: "#/components/schemas/Model" } } } } } }
        default: &openAiError
          description: An error in OpenAI's shape.
          content: { application/json: { schema: { type: object, properties: { error: { type: object, properties: { message: *text, type: *text, code: *text } } } } } }
  /v1/models/{name}:
    parameters: [{ name: name, in: path, required: true, schema: *text }]
    get:
      operationId: getModel
      summary: The model.
      responses:
        "200": { description: The model., content: { application/json: { schema: { $ref: "#/components/schemas/Model" } } } }
        default: *openAiError
  /v1/chat/completions:
    post:
      operationId: complete
      summary: Answer the last user message, as OpenAI's API would. Other fields of the request are ignored.
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [messages], properties: { messages: { type: array, items: { type: object } }, stream: &flag { type: boolean }, stream_options: { type: object } } }
      responses:
        "200":
          description: A completion, or a stream of chunks. `plumbline` holds the whole Answer.
          content:
            text/event-stream: { schema: *text }
            application/json:
              schema:
                type: object
                required: [id, object, created, model, choices, usage]
                properties:
                  id: *text
                  object: { const: chat.completion }
                  created: *count
                  model: *text
                  choices: { type: array, items: { type: object, properties: { index: *count, finish_reason: *text, message: { type: object, properties: { role: *text, content: *text } } } } }
                  usage: { type: object, properties: { prompt_tokens: *count, completion_tokens: *count, total_tokens: *count } }
                  plumbline: { $ref: "#/components/schemas/Answer" }
        default: *openAiError

components:
  securitySchemes:
    key: { type: http, scheme: bearer, description: An API key or a token from the issuer. Needed once the server has either. }
  schemas:
    Question:
      type: object
      required: [question]
      additionalProperties: false
      properties:
        question: { type: string, minLength: 1, maxLength: 2000 }
        id: &name { type: [string, "null"], pattern: "^[A-Za-z0-9._~-]{1,128}$" }
        conversationId: *name
        mode: { enum: [gate, observe, null] }
        maxRewrites: { type: [integer, "null"], minimum: 0 }
        tags: { type: [array, "null"], maxItems: 100, items: *text }
    Status: { type: string, enum: [answered, not_found, off_topic, withheld, failed] }
    Verdict: { type: string, enum: [PASS, WARN, FAIL, UNCHECKED, NO_CLAIMS] }
    Answer:
      type: object
      required: [id, question, status, answer, citations, check, removed, trace, usage]
      properties:
        id: *text
        question: *optionalText
        status: { $ref: "#/components/schemas/Status" }
        answer: *text
        fromWeb: *flag
        citations: *citations
        nearest: *citations
        check: &optionalCheck { oneOf: [{ $ref: "#/components/schemas/Check" }, { type: "null" }] }
        removed: &claims { type: array, items: { $ref: "#/components/schemas/Claim" } }
        unanswered: { type: array, items: *text, description: The parts of the question that the answer leaves open. }
        confidence: { type: [number, "null"], minimum: 0, maximum: 1, description: The chance that a quoted answer resolves the question. Null for any other. }
        trace: { type: array, items: { $ref: "#/components/schemas/Step" } }
        usage: { $ref: "#/components/schemas/Usage" }
        problem: { $ref: "#/components/schemas/Problem" }
        audit: { $ref: "#/components/schemas/AuditRecord" }
        feedback: { $ref: "#/components/schemas/Feedback" }
        truncated: *flag
        withdrawn: { type: boolean, description: "True when the judge failed it after it was delivered or streamed." }
        computed:
          type: object
          description: The query on a table that the answer rests on, how many rows it used, and how many of their cells could not be read.
          required: [source, sql, rows, unreadCells]
          properties: { source: *text, sql: *text, rows: *count, unreadCells: *count }
        verified:
          type: object
          description: For an answer that an owner wrote. It has no check.
          required: [id, by]
          properties: { id: *text, by: *text, until: *optionalText }
        outcome: { $ref: "#/components/schemas/Outcome" }
        time: { type: string, format: date-time, description: "In a recorded answer, when it was given." }
        deletedSources: { type: array, items: *text, description: "In a recorded answer, the documents that it names and that are gone." }
        redacted: { type: boolean, description: "In a recorded answer, true when parts from documents that the reader may not read were left out." }
    Observation:
      type: object
      required: [bot, question, answer]
      additionalProperties: false
      properties:
        bot: { type: string, minLength: 1, maxLength: 100 }
        question: { type: string, minLength: 1, maxLength: 50000 }
        answer: { type: string, minLength: 1, maxLength: 200000 }
        contexts: { type: [array, "null"], items: *text, description: With none the answer is checked against the documents. }
        id: *name
        time: { type: [string, "null"], format: date-time }
        version: *optionalText
        traceId: *optionalText
    Verified:
      type: object
      required: [question, answer]
      properties:
        question: *text
        answer: { type: string, maxLength: 20000 }
        sources: { type: array, maxItems: 20, items: *text }
        groups: *texts
        until: { type: [string, "null"], description: "A day, to whose end in UTC it holds, or a time." }
        id: &given { type: string, readOnly: true }
        by: *given
        updatedAt: *given
        state: { enum: [active, suspended, expired], readOnly: true }
        changedSources: { type: array, items: *text, readOnly: true }
    Outcome:
      type: object
      description: How an owner settled an answer in their inbox.
      properties: { kind: *outcome, note: *optionalText, by: *text, time: *time }
    Caller:
      type: object
      required: [name, via]
      properties: { name: *text, via: { type: string, description: "key, oidc, kafka, slack, route or anonymous" } }
    Citation:
      type: object
      required: ["n", source, title, page, text]
      properties: { "n": *count, source: *text, title: *text, page: *page, text: *text, url: *text, outdated: *flag }
    Step:
      type: object
      required: [step, millis, detail]
      properties: { step: *text, millis: *count, detail: { type: object } }
    Usage:
      type: object
      required: [llmCalls, inputTokens, outputTokens]
      properties: { rewrites: *count, llmCalls: *count, inputTokens: *count, outputTokens: *count, cost: *optionalNumber, millis: *count }
    Check:
      type: object
      required: [verdict, faithfulness, risk, judge, claims]
      properties: &checkFields
        { verdict: { $ref: "#/components/schemas/Verdict" }, faithfulness: *optionalNumber, risk: *optionalNumber, judge: *text, claims: *claims, citations: *citations,
          ignored: { type: array, items: { type: object, required: [text, start, end], properties: { text: *text, start: *count, end: *count } } } }
    Claim:
      type: object
      required: [text, start, end, support, reason, evidence]
      properties:
        text: *text
        start: { type: integer, description: In code points. }
        end: { type: integer, description: Exclusive. }
        support: { type: string, enum: [supported, contradicted, unsupported, unchecked] }
        reason: *text
        risk: *optionalNumber
        by: { enum: [code, model, llm], description: Who decided. }
        evidence: { type: array, items: { type: object, required: ["n", quote], properties: { "n": *count, quote: *text } } }
    Batch:
      type: object
      required: [summary, results]
      properties:
        summary: { type: object, properties: { rows: *count, errors: *count, verdicts: { type: object, additionalProperties: *count }, faithfulness: *optionalNumber } }
        results: { type: array, items: { type: object, required: [row, line], properties: { <<: *checkFields, row: *count, line: *count, sheetRow: *count, id: *text, answer: *text, error: *text } } }
    AuditRecord:
      type: object
      required: [schemaVersion, id, time, status, mode, question, queries, evidence, draft, draftCheck, answer, check, scores, models, usage]
      properties:
        schemaVersion: { const: 1 }
        id: *text
        time: *time
        status: { $ref: "#/components/schemas/Status" }
        mode: { enum: [gate, observe] }
        caller: *optionalCaller
        question: *optionalText
        resolvedQuestion: *optionalText
        queries: *texts
        evidence: *citations
        draft: *optionalText
        draftCheck: *optionalCheck
        draftScores: { oneOf: [{ $ref: "#/components/schemas/Scores" }, { type: "null" }] }
        answer: *text
        check: *optionalCheck
        removed: *claims
        scores: { $ref: "#/components/schemas/Scores" }
        models: { type: object, additionalProperties: *text }
        usage: { $ref: "#/components/schemas/Usage" }
        withdrawn: { type: boolean }
        judgeUsage: { $ref: "#/components/schemas/Usage" }
        bot: *text
        version: *text
        traceId: *text
        prompts: { type: object, additionalProperties: *text }
        feedback: { $ref: "#/components/schemas/Feedback" }
        truncated: *flag
    Scores:
      type: object
      required: [faithfulness, hallucination, answerRelevance, passed, reasons]
      properties:
        { faithfulness: *optionalNumber, hallucination: *optionalNumber, answerRelevance: *optionalNumber, passed: &optionalFlag { type: [boolean, "null"] }, reasons: *texts }
    Feedback:
      type: object
      properties:
        { helpful: *optionalFlag, hallucinated: *optionalFlag, about: { enum: [answer, draft, null] }, comment: *optionalText,
          reviewer: { type: string, writeOnly: true, description: "Any id that tells apart reviewers who share a key, or have none." },
          replaced: { type: boolean, readOnly: true, description: "The reviewer's own earlier label, if this one took its place." },
          labels: { type: array, readOnly: true, items: { type: object, properties: { reviewer: *text, about: *text, hallucinated: *flag, time: *time } } } }
    Document:
      type: object
      required: [path, origin, status]
      properties:
        { path: *text, origin: { enum: [folder, upload, url, settings, source, kafka] }, status: { enum: [indexed, indexing, failed] }, reason: *optionalText, tags: *texts, groups: *texts,
          groupsFrom: { enum: [document, settings, move] }, rule: *text, chunks: *count, size: *count, updatedAt: *optionalText, title: *optionalText, date: *optionalText, url: *optionalText }
    Source:
      type: object
      required: [name, type, url, state, documents]
      properties:
        { name: *text, type: { enum: [git, s3, site, confluence, sharepoint, drive] }, url: *text, state: { enum: [waiting, syncing, synced, failed] }, documents: *count,
          unreadable: *count, syncedAt: *optionalText, dueAt: *text, error: *optionalText, remarks: *texts, fetched: *count, removed: *count,
          rights: { type: object, properties: { refreshedAt: *optionalText, closed: { type: boolean } } } }
    Model:
      type: object
      properties: { id: *text, object: { const: model }, created: *count, owned_by: *text }
    Problem:
      type: object
      required: [type, title, status, detail]
      properties: { type: *text, title: *text, status: *count, detail: *text }
