-- What the conversation was about after the turn; null for a turn that an older release stored.
ALTER TABLE turns ADD COLUMN subject TEXT;

-- The embedder that made the gap's vector; empty while the vector waits to be made again.
ALTER TABLE gaps ADD COLUMN embedder TEXT NOT NULL DEFAULT '';
CREATE INDEX gaps_by_embedder ON gaps (embedder);

-- 1 for an answer from the web, which leaves a gap in the documents.
ALTER TABLE ledger ADD COLUMN from_web INTEGER NOT NULL DEFAULT 0;
UPDATE ledger SET from_web = 1 WHERE id IN (SELECT id FROM answers WHERE transcript LIKE '%"fromWeb":true%');
