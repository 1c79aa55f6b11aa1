# Views, COPY, SHOW, DESCRIBE, SET and EXPLAIN.

table events
{"kind":"a","n":1}
{"kind":"b","n":2}

CREATE VIEW kinds AS SELECT v:kind::text AS kind, v:n AS n FROM events -- ends here

CREATE TEMP VIEW "My view" (k) AS SELECT kind FROM Kinds;

SELECT * FROM "my VIEW"
= a
= b

SHOW TABLES
= events | table
= kinds | view
= My view | view

DESCRIBE main.kinds
= kind | VARCHAR
= n | VARIANT

CREATE VIEW kinds AS SELECT 1
! ALREADY_EXISTS

CREATE VIEW events AS SELECT 1
! there is already a table events

CREATE VIEW leaning AS SELECT * FROM "My view"
! cannot use the temporary view

CREATE OR REPLACE VIEW kinds AS SELECT * FROM KINDS
! depends on itself

CREATE VIEW "../outside" AS SELECT 1
! INVALID_ARGUMENT

CREATE VIEW open AS SELECT ?
! without parameters

COPY (SELECT * FROM kinds ORDER BY n DESC) TO 'out.parquet' (COMPRESSION zstd, ROW_GROUP_SIZE 10)

SELECT * FROM out
= b | 2
= a | 1

COPY kinds TO 'parts' WITH (FORMAT parquet, PARTITION_BY (kind), OVERWRITE)

SELECT n FROM 'parts' WHERE kind = 'b'
= 2

COPY kinds TO '.' (FORMAT jsonl, OVERWRITE true)
! ACCESS_DENIED

COPY kinds TO '../outside.jsonl'
! ACCESS_DENIED

CREATE OR REPLACE VIEW kinds AS SELECT 'c' AS kind

SELECT * FROM "my VIEW"
= c

DROP VIEW kinds

SELECT * FROM "my VIEW"
! in the view my VIEW
! there is no table Kinds

DROP VIEW IF EXISTS kinds

DROP VIEW events
! there is no view events

SET time_zone = 'Asia/Tokyo'

SELECT TIMESTAMPTZ '2024-03-01 00:00:00Z'::timestamp
= 2024-03-01 09:00:00

SET memory_limit TO 64MB

SET memory_limit = '100TB'
! cannot raise

SET temp_directory = '/'
! there is no setting temp_directory

COPY (SELECT INTERVAL '36' HOUR AS span) TO 'spans.jsonl'

SELECT v:span::varchar = (INTERVAL '36' HOUR)::varchar FROM spans
= true

CREATE VIEW wrong AS
SELECT v,
  nope FROM events
! UNKNOWN_COLUMN: line 3, column 3: there is no column nope

CREATE VIEW wrong (a, b) AS SELECT v FROM events
! INVALID_QUERY: line 1, column 20: this list must name

CREATE VIEW renamed (document) AS TABLE events

SELECT count(document) FROM renamed
= 2

DROP VIEW renamed

CREATE VIEW renamed (document) AS TABLE events

SELECT * FROM 's3://bucket/*.parquet'
! cannot be a URL
