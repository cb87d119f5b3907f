-- The name of the key that asked; empty without keys, and on Kafka.
ALTER TABLE answers ADD COLUMN owner TEXT NOT NULL DEFAULT '';
ALTER TABLE turns ADD COLUMN owner TEXT NOT NULL DEFAULT '';

-- A row whose answer is gone owes the topic a deletion.
ALTER TABLE outbox ADD COLUMN holder TEXT; -- the instance with the lease
ALTER TABLE outbox ADD COLUMN trace TEXT;  -- the question's traceparent
UPDATE outbox SET leased_until = 0;

-- Rises with every change to the documents, so that other instances know to catch up.
ALTER TABLE installation ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

CREATE TABLE instances (
    id      TEXT PRIMARY KEY,
    seen_at INTEGER NOT NULL
);
