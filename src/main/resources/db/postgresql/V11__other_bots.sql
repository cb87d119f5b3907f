-- Whose answer it is. Another bot's has tallied = -1 until it is judged.
ALTER TABLE ledger ADD COLUMN bot TEXT NOT NULL DEFAULT 'plumbline';
ALTER TABLE ledger ADD COLUMN version TEXT NOT NULL DEFAULT '';
CREATE INDEX ledger_by_bot ON ledger (bot, created_at, id);

CREATE TABLE bot_hours (
    hour BIGINT NOT NULL, bot TEXT NOT NULL, version TEXT NOT NULL, measure TEXT NOT NULL, total DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (hour, bot, version, measure)
);
INSERT INTO bot_hours SELECT hour, 'plumbline', '', measure, total FROM hours;
INSERT INTO bot_hours SELECT hour, 'plumbline', '', 'judged', total FROM hours WHERE measure = 'answers';
DROP TABLE hours;
ALTER TABLE bot_hours RENAME TO hours;

-- observed is 1 for another bot's answer. changed is 1 when the record has changed since its lease was taken.
ALTER TABLE outbox ADD COLUMN observed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX outbox_in_order ON outbox (observed, created_at);
CREATE INDEX outbox_leased ON outbox (holder) WHERE holder IS NOT NULL;
