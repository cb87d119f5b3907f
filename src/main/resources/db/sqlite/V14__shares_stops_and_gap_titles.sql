-- An answer that its asker has shared, under a token that cannot be guessed.
CREATE TABLE shares (id TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE);

-- A question that its asker wants stopped, for the instance that is working on it.
CREATE TABLE stops (id TEXT NOT NULL, owner TEXT NOT NULL, created_at BIGINT NOT NULL, PRIMARY KEY (id, owner));

-- The subject as an LLM named it; null where a question stands for it.
ALTER TABLE gaps ADD COLUMN title TEXT;

-- 1 while an unanswered question waits to be put in a gap.
ALTER TABLE ledger ADD COLUMN unplaced INTEGER NOT NULL DEFAULT 0;
CREATE INDEX ledger_unplaced ON ledger (created_at) WHERE unplaced = 1;

-- Whether the judge passed the delivered answer: 1 or 0, and null where there was nothing to judge.
ALTER TABLE ledger ADD COLUMN passed INTEGER;
UPDATE ledger SET passed = (SELECT json_extract(audit, '$.scores.passed') FROM answers WHERE answers.id = ledger.id);

CREATE INDEX failures_by_conversation ON failures (owner, conversation);
