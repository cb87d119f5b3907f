CREATE TABLE turns (
    id           TEXT PRIMARY KEY, -- the answer's
    conversation TEXT NOT NULL,
    created_at   INTEGER NOT NULL,
    question     TEXT NOT NULL,
    answer       TEXT NOT NULL
);
CREATE INDEX turns_by_conversation ON turns (conversation, created_at);

-- A slim row for each answer, to list and search without reading transcripts.
CREATE TABLE ledger (
    id           TEXT PRIMARY KEY,
    created_at   INTEGER NOT NULL,
    status       TEXT NOT NULL,
    question     TEXT NOT NULL,
    words        TEXT NOT NULL,              -- the question and the answer in lower case
    verdict      TEXT,                       -- on the first draft
    faithfulness REAL,                       -- likewise
    rewrites     INTEGER NOT NULL,
    millis       INTEGER NOT NULL,
    cost         REAL,
    tallied      INTEGER NOT NULL DEFAULT 0, -- 1 once it counts in hours, and has its gap and queue
    gap          TEXT,
    queue        TEXT,                       -- why it is up for review: random or doubtful
    reviewed     INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX ledger_by_time ON ledger (created_at, id);
CREATE INDEX ledger_untallied ON ledger (created_at) WHERE tallied = 0;
CREATE INDEX ledger_by_gap ON ledger (gap, created_at) WHERE gap IS NOT NULL;
CREATE INDEX ledger_by_queue ON ledger (queue, reviewed, created_at) WHERE queue IS NOT NULL;

INSERT INTO ledger (id, created_at, status, question, words, rewrites, millis)
SELECT id, created_at, status, transcript ->> '$.answer.question',
       lower((transcript ->> '$.answer.question') || ' ' || (transcript ->> '$.answer.answer')),
       transcript ->> '$.answer.usage.rewrites', transcript ->> '$.answer.usage.millis'
FROM answers;

-- Running totals, so that a chart costs the same however many answers there are.
CREATE TABLE hours (
    hour    INTEGER NOT NULL, -- since the epoch
    measure TEXT NOT NULL,
    total   REAL NOT NULL,
    PRIMARY KEY (hour, measure)
);

-- Unanswered questions that mean the same. The vector is that of the first.
CREATE TABLE gaps (
    id      TEXT PRIMARY KEY,
    asked   INTEGER NOT NULL,
    last_at INTEGER NOT NULL,
    vector  BLOB NOT NULL
);
CREATE INDEX gaps_by_count ON gaps (asked, last_at);
CREATE INDEX gaps_by_time ON gaps (last_at);
