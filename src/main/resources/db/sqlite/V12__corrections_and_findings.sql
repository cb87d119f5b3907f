-- The SHA-256 of the document's bytes. Unlike its version, it does not change with the settings or the release.
ALTER TABLE documents ADD COLUMN content_hash TEXT NOT NULL DEFAULT '';
UPDATE documents SET content_hash = coalesce(
    (SELECT content_hash FROM uploads WHERE uploads.path = documents.path ORDER BY id LIMIT 1),
    (SELECT content_hash FROM folder_files WHERE folder_files.path = documents.path), '');

-- The day of the last change at the source, for a document that gives no date of its own.
ALTER TABLE source_items ADD COLUMN changed_on TEXT;

-- What no longer answers: a statement under a title, or with an empty quote the document for as long as it has this content.
CREATE TABLE outdated (
    id TEXT PRIMARY KEY, source TEXT NOT NULL, title TEXT NOT NULL, quote TEXT NOT NULL, content_hash TEXT NOT NULL,
    marked_by TEXT NOT NULL, marked_at BIGINT NOT NULL
);

-- sources is a JSON list of passages, each with its document's content hash. ends is a day or a time, as it was given.
CREATE TABLE verified (
    id TEXT PRIMARY KEY, question TEXT NOT NULL, answer TEXT NOT NULL, sources TEXT NOT NULL, group_names TEXT NOT NULL,
    ends TEXT, author TEXT NOT NULL, updated_at BIGINT NOT NULL
);

-- How an owner settled the inbox item of an answer. expected is a right answer, for the regression set.
CREATE TABLE outcomes (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, note TEXT, verified TEXT, expected TEXT, author TEXT NOT NULL, settled_at BIGINT NOT NULL
);

-- When the asker last gave a thumb or a comment.
ALTER TABLE feedback ADD COLUMN rated_at BIGINT NOT NULL DEFAULT 0;
UPDATE feedback SET rated_at = updated_at;
CREATE INDEX ledger_withdrawn ON ledger (created_at) WHERE withdrawn = 1;

-- The documents that each answer cites.
CREATE TABLE cited (id TEXT NOT NULL, source TEXT NOT NULL, created_at BIGINT NOT NULL, PRIMARY KEY (id, source));
CREATE INDEX cited_by_source ON cited (source, created_at);

-- It has one row once a scan has been asked for. stamp is that of the documents at the end of the last scan.
CREATE TABLE scan (id INTEGER PRIMARY KEY, stamp TEXT NOT NULL, holder TEXT NOT NULL, leased_until BIGINT NOT NULL, error TEXT);
CREATE TABLE scanned (path TEXT PRIMARY KEY, version TEXT NOT NULL, judge TEXT NOT NULL);

-- The hashes of pairs of passages that a judge has read, each with a JSON list of the ids of its conflicts.
CREATE TABLE compared (id TEXT PRIMARY KEY, conflicts TEXT NOT NULL);

CREATE TABLE findings (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, first_source TEXT NOT NULL, second_source TEXT NOT NULL, statements TEXT NOT NULL
);
CREATE INDEX findings_by_first ON findings (first_source);
CREATE INDEX findings_by_second ON findings (second_source);
CREATE TABLE dismissed_findings (id TEXT PRIMARY KEY);
