-- The corpus folder's files by content, so that one which moves is known again. A restricted file's row outlives it.
CREATE TABLE folder_files (
    path TEXT PRIMARY KEY, content_hash TEXT NOT NULL,
    carried_from TEXT,  -- the restricted folder that the file came from, if its groups came with it
    group_names TEXT    -- those groups
);

-- Where files went, since recorded answers name them by their old paths.
CREATE TABLE moved (path TEXT NOT NULL, moved_to TEXT NOT NULL, moved_at BIGINT NOT NULL, PRIMARY KEY (path, moved_to));

-- The corpus folder whose first import has ended. Empty stands for whichever folder the documents came from.
ALTER TABLE installation ADD COLUMN corpus TEXT;
UPDATE installation SET corpus = '' WHERE EXISTS (SELECT 1 FROM documents);

-- When the source was found to be no longer in the settings.
ALTER TABLE sources ADD COLUMN abandoned_at BIGINT;

-- The last minutes' changes to documents, each with the chunks that it replaced, for other instances to follow.
CREATE TABLE changes (revision BIGINT PRIMARY KEY, path TEXT NOT NULL, changed_at BIGINT NOT NULL);
CREATE TABLE replaced_chunks (
    revision BIGINT NOT NULL REFERENCES changes ON DELETE CASCADE, id TEXT NOT NULL, version TEXT NOT NULL,
    title TEXT NOT NULL, tags TEXT NOT NULL, group_names TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (revision, id)
);
