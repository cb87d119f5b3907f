-- Times are milliseconds since the epoch. Tags are JSON lists.

CREATE TABLE documents (
    path       TEXT PRIMARY KEY,
    origin     TEXT NOT NULL,    -- who owns the path
    version    TEXT NOT NULL,    -- changes with the content, the tags or the way of chunking
    tags       TEXT NOT NULL,
    size       INTEGER NOT NULL,
    chunks     INTEGER NOT NULL,
    failure    TEXT,             -- why it could not be read
    updated_at INTEGER NOT NULL
);

-- Only the chunks of current versions. The search index is derived from this table.
CREATE TABLE chunks (
    id           TEXT PRIMARY KEY,
    version      TEXT NOT NULL,
    source       TEXT NOT NULL,
    title        TEXT NOT NULL,
    page         INTEGER,
    tags         TEXT NOT NULL,
    content_hash TEXT NOT NULL,  -- of the embedder's name and its input
    text         TEXT NOT NULL,
    vector       BLOB NOT NULL   -- little-endian floats
);
CREATE INDEX chunks_by_version ON chunks (version);
CREATE INDEX chunks_by_source ON chunks (source);
CREATE INDEX chunks_by_content ON chunks (content_hash);

CREATE TABLE answers (
    id           TEXT PRIMARY KEY,
    request_hash TEXT NOT NULL,
    created_at   INTEGER NOT NULL,
    status       TEXT NOT NULL,
    transcript   TEXT NOT NULL,  -- JSON: the Answer, and what the judge needs
    audit        TEXT            -- JSON: the audit record, once judged
);

-- The answers whose audit record the broker has not yet acknowledged.
CREATE TABLE outbox (
    id           TEXT PRIMARY KEY,
    created_at   INTEGER NOT NULL,
    leased_until INTEGER NOT NULL
);
