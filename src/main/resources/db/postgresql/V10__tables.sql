-- The tables of current documents that take more than one chunk, whole, for queries.
CREATE TABLE document_tables (
    version     TEXT NOT NULL,
    first_chunk INTEGER NOT NULL,
    end_chunk   INTEGER NOT NULL, -- the one after its last
    source      TEXT NOT NULL,
    row_count   INTEGER NOT NULL,
    text        TEXT NOT NULL,    -- the header and each row on a line, between bars
    PRIMARY KEY (version, first_chunk)
);
CREATE INDEX document_tables_by_source ON document_tables (source);
