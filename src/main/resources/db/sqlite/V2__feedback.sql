-- What people said of an answer. A later word on one field leaves the others as they were.
CREATE TABLE feedback (
    id           TEXT PRIMARY KEY, -- the answer's
    helpful      BOOLEAN,
    hallucinated BOOLEAN,
    about        TEXT,             -- the text that hallucinated describes: answer or draft
    comment      TEXT,
    updated_at   INTEGER NOT NULL
);
