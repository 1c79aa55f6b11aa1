# What other engines have and Vaterite does not, and what is no query at all, is refused at planning by name.

table t
{"k":1,"x":2}

INSERT INTO t VALUES (1)
! UNSUPPORTED
! COPY

UPDATE t SET v = 1
! UNSUPPORTED

DELETE FROM t
! UNSUPPORTED

CREATE TABLE u AS SELECT 1
! UNSUPPORTED
! COPY

DROP TABLE t
! UNSUPPORTED

SELECT * FROM t PIVOT (sum(x) FOR k IN (1, 2))
! PIVOT

SELECT * FROM t UNPIVOT (x FOR k IN (a, b))
! UNPIVOT

SELECT * FROM t TABLESAMPLE BERNOULLI (10)
! random()

SELECT 1 FROM (SELECT 1 AS a) ASOF JOIN (SELECT 2 AS b) ON a >= b
! ASOF

SELECT count(*) FROM t POSITIONAL JOIN t u
! POSITIONAL

SELECT TOP 1 v FROM t
! TOP

SELECT sum(v:x) OVER (ORDER BY v:k GROUPS 1 PRECEDING) FROM t
! GROUPS

SELECT sum(v:x) OVER (ORDER BY v:k ROWS 1 PRECEDING EXCLUDE CURRENT ROW) FROM t
! EXCLUDE

SELECT v FROM t ORDER BY 1 FETCH FIRST 1 ROWS WITH TIES
! WITH

SELECT v FROM t UNION BY NAME SELECT v FROM t
! expected a query

SELECT transform(ARRAY[1], x -> x + 1)
! transform

SELECT 'a' COLLATE "de" < 'b'
! COLLATE

SELECT * FROM t JOIN t u
! needs ON

SELECT * FROM t JOIN t u USING (k)
! column k

SELECT * FROM t CROSS JOIN t u ON true
! takes no ON

SELECT * FROM (VALUES (1, 2)) u (a)
! name each of the table's columns, which are 2, not 1

SELECT * FROM (VALUES (1, 2), (3)) u
! rows of 2 and of 1 columns

SELECT * FROM (VALUES (1, 2)) u (a, a)
! names two columns a

WITH a AS (SELECT 1), a AS (SELECT 2) SELECT * FROM a
! two tables named a

WITH a (x, y) AS (SELECT 1) SELECT * FROM a
! which are 1, not 2

WITH RECURSIVE r AS (SELECT * FROM r) SELECT * FROM r
! there is no table r

WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT a.n FROM r a, r b) SELECT * FROM r
! once

SELECT *
! needs FROM

SELECT u.* FROM t
! there is no table u in FROM

SELECT sum(*) FROM t
! sum cannot take *

SELECT sum(v:x) OVER w FROM t
! there is no window w

SELECT sum(v:x) OVER (ROWS BETWEEN 1 FOLLOWING AND 1 PRECEDING) FROM t
! frame

SELECT sum(v:x) OVER (RANGE 1 PRECEDING) FROM t
! ORDER BY

SELECT sum(v:x) OVER (ROWS -1 PRECEDING) FROM t
! negative

SELECT upper(DISTINCT 'a')
! upper

SELECT upper('a') OVER ()
! upper

SELECT substring()
! substring

SELECT * FROM t GROUP BY v:k
! GROUP BY

SELECT 1 FROM t GROUP BY 0
! there is no item 0

SELECT 1 IN (SELECT 1, 2)
! must give 1 column

SELECT (1, 2) = (1, 2, 3)
! TYPE_MISMATCH

SELECT * FROM t, (SELECT t.v) u
! UNKNOWN_COLUMN

SELECT * FROM upper('a')
! upper

SELECT * FROM t JOIN t u ON count(*) > 0
! aggregate

SELECT 1 LIMIT -1
! SYNTAX_ERROR

SELECT 1; SELECT 2
! expected the end

SELECT 1::decimal(50, 2)
! 38

SELECT DATE '2024-03-01'::int
! cannot cast DATE to INTEGER

SELECT tag FROM t LATERAL VIEW explode(v:tags) u AS tag
! LATERAL unnest

SELECT f.value FROM t, LATERAL FLATTEN(input => v:tags) f
! variant_explode

SELECT unnest(v:tags) FROM t
! belongs in FROM

FROM t SELECT v
! starts with SELECT

SELECT rank() OVER (ORDER BY ALL) FROM t
! only a whole query

SELECT to_char(DATE '2024-03-01', 'YYYY-MM-DD')
! write the year as yyyy

SELECT sum(v:x) OVER w FROM t WINDOW w AS (ORDER BY v:k), W AS ()
! two windows named W

SELECT array_agg(v:x ORDER BY v:x DESC) WITHIN GROUP (ORDER BY v:x) FROM t
! not both

SELECT u.v FROM t SEMI JOIN t u ON t.v = u.v
! there is no table or column u

SELECT _row, (SELECT u.v:x FROM t ANTI JOIN t u ON false) FROM t u SEMI JOIN t w ON u._row = w._row
= 0 | 2

SELECT count(*) FROM t OUTER JOIN t u ON true
! starts with LEFT, RIGHT or FULL
