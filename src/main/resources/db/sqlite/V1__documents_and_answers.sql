-- Times are milliseconds since the epoch. Tags are JSON lists.

-- Names this database's collection in a shared vector store.
CREATE TABLE installation (id TEXT NOT NULL);
INSERT INTO installation VALUES (lower(hex(randomblob(4))));

CREATE TABLE documents (
    path       TEXT PRIMARY KEY,
    origin     TEXT NOT NULL,    -- folder, upload, url or settings
    version    TEXT NOT NULL,    -- changes with the content, the tags or the way of chunking
    tags       TEXT NOT NULL,
    size       INTEGER NOT NULL,
    chunks     INTEGER NOT NULL,
    failure    TEXT,             -- why it could not be read
    note       TEXT,             -- what part could not be read, or why a newer version was not taken
    updated_at INTEGER NOT NULL
);

-- The bytes of uploads and web pages. A path's latest row is the one wanted; earlier ones go once it is indexed.
CREATE TABLE uploads (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    path         TEXT NOT NULL,
    origin       TEXT NOT NULL,
    tags         TEXT NOT NULL,
    content_type TEXT NOT NULL,
    content_hash TEXT NOT NULL,
    failure      TEXT,           -- why a page could not be fetched
    fetched_at   INTEGER NOT NULL,
    bytes        BLOB NOT NULL
);
CREATE INDEX uploads_by_path ON uploads (path);

-- A vector outlives its chunks for a while, so that a renamed or restored file is not embedded again.
CREATE TABLE vectors (
    content_hash TEXT PRIMARY KEY, -- of the embedder's name and its input
    used_at      INTEGER NOT NULL,
    vector       BLOB NOT NULL     -- little-endian floats
);

-- Only the chunks of current versions. The search index is derived from this table.
CREATE TABLE chunks (
    id           TEXT PRIMARY KEY,
    version      TEXT NOT NULL,
    source       TEXT NOT NULL,
    title        TEXT NOT NULL,
    page         INTEGER,
    tags         TEXT NOT NULL,
    content_hash TEXT NOT NULL,
    text         TEXT NOT NULL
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

CREATE TABLE web_searches (
    day   TEXT PRIMARY KEY, -- in UTC
    count INTEGER NOT NULL
);

-- The answers whose audit record the broker has not yet acknowledged.
CREATE TABLE outbox (
    id           TEXT PRIMARY KEY,
    created_at   INTEGER NOT NULL,
    leased_until INTEGER NOT NULL
);
