-- What the document says of itself; null when it does not, or until it has been read again.
ALTER TABLE documents ADD COLUMN title TEXT;
ALTER TABLE documents ADD COLUMN dated TEXT;

-- A source's state. The runner is the instance that is syncing it, or empty.
CREATE TABLE sources (
    name TEXT PRIMARY KEY, runner TEXT NOT NULL, due_at BIGINT NOT NULL, synced_at BIGINT, error TEXT,
    remarks TEXT NOT NULL, fetched INTEGER NOT NULL, removed INTEGER NOT NULL
);

-- A source's documents, whose bytes are in uploads. The stamp changes when the original does.
CREATE TABLE source_items (path TEXT PRIMARY KEY, source TEXT NOT NULL, stamp TEXT NOT NULL, url TEXT NOT NULL);
CREATE INDEX source_items_by_source ON source_items (source);
