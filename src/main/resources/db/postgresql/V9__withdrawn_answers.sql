-- 1 for an answer that the judge failed after it was delivered.
ALTER TABLE ledger ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;

-- A follow-up is searched for with the earlier questions themselves.
ALTER TABLE turns DROP COLUMN subject;
