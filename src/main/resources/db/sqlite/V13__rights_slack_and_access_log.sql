-- The rule by which a document's source lets people read it; empty for none. A rule that is not in the table admits nobody.
ALTER TABLE uploads ADD COLUMN rule_id TEXT NOT NULL DEFAULT '';
ALTER TABLE documents ADD COLUMN rule_id TEXT NOT NULL DEFAULT '';
ALTER TABLE chunks ADD COLUMN rule_id TEXT NOT NULL DEFAULT '';
ALTER TABLE replaced_chunks ADD COLUMN rule_id TEXT NOT NULL DEFAULT '';
ALTER TABLE retired ADD COLUMN rule_id TEXT NOT NULL DEFAULT '';

-- The source's own id of the document, which outlasts a rename.
ALTER TABLE source_items ADD COLUMN item_id TEXT NOT NULL DEFAULT '';

-- rights_at is when the last whole refresh of rights began. Each new rule and each change of members takes the next revision.
ALTER TABLE sources ADD COLUMN rights_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sources ADD COLUMN rights_revision BIGINT NOT NULL DEFAULT 0;
CREATE TABLE rules (id TEXT PRIMARY KEY, source TEXT NOT NULL, revision BIGINT NOT NULL, levels TEXT NOT NULL);
CREATE INDEX rules_by_revision ON rules (source, revision);
CREATE TABLE memberships (source TEXT NOT NULL, name TEXT NOT NULL, revision BIGINT NOT NULL, members TEXT NOT NULL, PRIMARY KEY (source, name));
CREATE INDEX memberships_by_revision ON memberships (source, revision);

-- The files and folders of a drive as its change feed has described them, and how far that has been read.
CREATE TABLE drive_nodes (source TEXT NOT NULL, drive TEXT NOT NULL, id TEXT NOT NULL, node TEXT NOT NULL, PRIMARY KEY (source, drive, id));
CREATE TABLE drive_cursors (source TEXT NOT NULL, drive TEXT NOT NULL, feed_cursor TEXT NOT NULL, PRIMARY KEY (source, drive));

CREATE TABLE access_log (
    id TEXT PRIMARY KEY, created_at BIGINT NOT NULL, kind TEXT NOT NULL, caller TEXT NOT NULL, via TEXT NOT NULL, address TEXT NOT NULL,
    subject TEXT NOT NULL, detail TEXT NOT NULL
);
CREATE INDEX access_log_by_time ON access_log (created_at, id);

CREATE TABLE llm_spending (day TEXT PRIMARY KEY, tokens BIGINT NOT NULL, cost DOUBLE PRECISION NOT NULL);

-- A message to the Slack bot. message is JSON until it is answered; reply is then the id of our own message.
CREATE TABLE slack_messages (
    id TEXT PRIMARY KEY, channel TEXT NOT NULL, message TEXT, reply TEXT, holder TEXT NOT NULL, due_at BIGINT NOT NULL, created_at BIGINT NOT NULL
);
CREATE INDEX slack_messages_open ON slack_messages (due_at) WHERE message IS NOT NULL;
