-- Who may read a document. Its own tags are those from its path and its front matter.
ALTER TABLE uploads ADD COLUMN group_names TEXT NOT NULL DEFAULT '[]';
ALTER TABLE chunks ADD COLUMN group_names TEXT NOT NULL DEFAULT '[]';
ALTER TABLE documents ADD COLUMN group_names TEXT NOT NULL DEFAULT '[]';
ALTER TABLE documents ADD COLUMN own_tags TEXT NOT NULL DEFAULT '[]';
UPDATE documents SET own_tags = tags;

-- The last tags and groups of versions that were replaced or deleted.
CREATE TABLE retired (
    id TEXT PRIMARY KEY, path TEXT NOT NULL, tags TEXT NOT NULL, group_names TEXT NOT NULL, retired_at BIGINT NOT NULL
);
CREATE INDEX retired_by_path ON retired (path);

-- Who asked; null when that is not recorded.
ALTER TABLE ledger ADD COLUMN caller TEXT;
ALTER TABLE ledger ADD COLUMN via TEXT;
UPDATE ledger SET via = 'key', caller = (SELECT owner FROM answers WHERE answers.id = ledger.id)
    WHERE id IN (SELECT id FROM answers WHERE owner <> '');

-- A turn's answer is read from its transcript, within the reader's scope.
ALTER TABLE turns DROP COLUMN answer;
CREATE INDEX turns_by_owner ON turns (owner, conversation, created_at);

-- Questions that ended in an error. They have no answer, so their ids stay free.
CREATE TABLE failures (
    id TEXT NOT NULL, owner TEXT NOT NULL, conversation TEXT, created_at BIGINT NOT NULL, question TEXT NOT NULL,
    caller TEXT, via TEXT, title TEXT NOT NULL, detail TEXT NOT NULL, PRIMARY KEY (id, owner)
);
CREATE INDEX failures_by_time ON failures (created_at);

-- Deleted answers whose null value is sent to the audit topic once more.
CREATE TABLE erased (id TEXT PRIMARY KEY, due_at BIGINT NOT NULL);

-- Each reviewer's label on an answer or on its first draft.
CREATE TABLE labels (
    id TEXT NOT NULL, reviewer TEXT NOT NULL, about TEXT NOT NULL, name TEXT NOT NULL, hallucinated BOOLEAN NOT NULL,
    updated_at BIGINT NOT NULL, PRIMARY KEY (id, reviewer, about)
);
INSERT INTO labels SELECT id, '', coalesce(about, 'answer'), '', hallucinated, updated_at FROM feedback WHERE hallucinated IS NOT NULL;
ALTER TABLE feedback DROP COLUMN hallucinated;
ALTER TABLE feedback DROP COLUMN about;

-- A dismissed gap can be brought back. A withheld answer is no gap, since the documents were not silent.
ALTER TABLE gaps ADD COLUMN dismissed INTEGER NOT NULL DEFAULT 0;
UPDATE ledger SET gap = NULL WHERE status = 'withheld';
UPDATE gaps SET asked = (SELECT count(*) FROM ledger WHERE gap = gaps.id);
DELETE FROM gaps WHERE asked = 0;

-- The sessions of people who have signed in, with the names that Spring Session uses.
CREATE TABLE spring_session (
    primary_id TEXT PRIMARY KEY, session_id TEXT NOT NULL UNIQUE, creation_time BIGINT NOT NULL, last_access_time BIGINT NOT NULL,
    max_inactive_interval INTEGER NOT NULL, expiry_time BIGINT NOT NULL, principal_name TEXT
);
CREATE TABLE spring_session_attributes (
    session_primary_id TEXT NOT NULL REFERENCES spring_session ON DELETE CASCADE, attribute_name TEXT NOT NULL,
    attribute_bytes BYTEA NOT NULL, PRIMARY KEY (session_primary_id, attribute_name)
);
