# Joins and sub-queries, with NULLs and with rows that match nothing.

CREATE TEMP VIEW a (k, x) AS VALUES (1, 10), (2, 20), (3, NULL), (NULL, 40)

CREATE TEMP VIEW b (k, y) AS VALUES (1, 5), (1, 15), (2, NULL), (4, 7)

table docs
{"k":1,"l":[[1,2],[3]]}
{"k":null,"l":[[]]}

SELECT * FROM a FULL JOIN b USING (k) ORDER BY k, y
= 1 | 10 | 5
= 1 | 10 | 15
= 2 | 20 | NULL
= 3 | NULL | NULL
= 4 | NULL | 7
= NULL | 40 | NULL

SELECT k, c.y FROM a NATURAL JOIN b JOIN b c USING (k) WHERE b.y = 5 ORDER BY 2
= 1 | 5
= 1 | 15

# A comma binds looser than JOIN.
SELECT count(*) FROM (VALUES 1, 2) t, a RIGHT JOIN b ON a.k = b.k
= 8

SELECT count(*) FROM a JOIN (b JOIN b c ON b.k = c.k) ON a.x > b.y
= 13

SELECT e.pos, f.value FROM docs d, LATERAL variant_explode(d.v:l) e LEFT JOIN LATERAL variant_explode(e.value) f ON f.value > d.v:k ORDER BY 2
= 0 | 2
= 1 | 3
= 0 | NULL

SELECT k, (SELECT count(*) FROM b WHERE b.k = a.k), (SELECT count(*) + a.x FROM b WHERE y < x), (SELECT max(y) FROM b) FROM a ORDER BY k
= 1 | 2 | 12 | 15
= 2 | 1 | 23 | 15
= 3 | 0 | NULL | 15
= NULL | 0 | 43 | 15

SELECT (SELECT y FROM b WHERE b.k = a.k) FROM a
! TOO_MANY_ROWS

SELECT k, (SELECT y FROM b WHERE b.k = a.k) FROM a WHERE k > 1 ORDER BY k
= 2 | NULL
= 3 | NULL

# Two rows under a key are an error only for an outer row that has the key.
SELECT k, (SELECT b.k FROM b WHERE b.k = a.k + 1) AS found FROM a WHERE (SELECT y FROM b WHERE b.k = a.k + 1) > 0
= 3 | 4

SELECT t.k FROM (SELECT k, (SELECT y FROM b WHERE b.k = a.k + 1) AS y FROM a) t JOIN b ON b.y = t.y
= 3

SELECT k FROM (SELECT k, (SELECT b.k FROM b WHERE b.k = a.k) AS found FROM a) WHERE found = 2 AND k > 1
= 2

SELECT (SELECT y FROM b WHERE b.k = a.k AND y <> 5) FROM a ORDER BY k
= 15
= NULL
= NULL
= NULL

CREATE TEMP VIEW links (k, s) AS VALUES (1, '2'), (2, '3'), (9, 'bad')

WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT (SELECT s::int FROM links WHERE k = r.n) FROM r WHERE n < 3) SELECT sum(n) FROM r
= 6

SELECT (SELECT s::int FROM links l WHERE l.k = a.k), (SELECT k FROM links l WHERE l.k = a.k AND s::int > 2), random() < 2 FROM a WHERE k = 2
= 3 | 2 | true

SELECT (SELECT s::int FROM links l WHERE l.k = a.k + 8) FROM a
! cannot cast 'bad'

SELECT (SELECT CAST(NULL AS INT) FROM b WHERE b.k = a.k) FROM a
! TOO_MANY_ROWS

SELECT k, (SELECT y + 1 FROM b WHERE b.k = a.k ORDER BY -y LIMIT 1), (SELECT 1 FROM b WHERE b.k = a.k HAVING count(*) = 0) FROM a ORDER BY k
= 1 | 16 | NULL
= 2 | NULL | NULL
= 3 | NULL | 1
= NULL | NULL | 1

SELECT k, k IN (SELECT k FROM b), k NOT IN (SELECT y FROM b), k IN (SELECT k FROM b WHERE false), x IN (SELECT y + 5 FROM b WHERE b.k = a.k) FROM a ORDER BY k
= 1 | true | NULL | false | true
= 2 | true | NULL | false | NULL
= 3 | false | NULL | false | false
= NULL | NULL | NULL | false | false

SELECT k, x > ALL (SELECT y FROM b WHERE y > 0), x > ALL (SELECT y FROM b), x < ANY (SELECT y FROM b WHERE b.k = a.k), (k, x) IN (SELECT k, y + 5 FROM b) FROM a ORDER BY k
= 1 | false | false | true | true
= 2 | true | NULL | NULL | NULL
= 3 | NULL | NULL | false | false
= NULL | true | NULL | false | NULL

SELECT k FROM a WHERE k NOT IN (SELECT k FROM b)
= 3

# A JSON null is NULL against an SQL value.
SELECT k FROM a WHERE k NOT IN (SELECT v:k FROM docs)

SELECT k FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND y <> x) OR NOT EXISTS (SELECT * FROM b WHERE y < x) ORDER BY k
= 1
= 3

SELECT k FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND EXISTS (SELECT 1 FROM b c WHERE c.y > a.x AND c.k = b.k)) ORDER BY k
= 2
= 3
= NULL

SELECT k, count(*), (SELECT sum(x) FROM a WHERE a.k = b.k) FROM b GROUP BY k HAVING count(*) >= (SELECT count(*) FROM a WHERE a.k <= b.k) ORDER BY k
= 1 | 2 | 10

SELECT (SELECT x FROM a WHERE a.k = b.y) FROM b GROUP BY k
! the column y must be in GROUP BY

SELECT a.k, t.* FROM a LEFT JOIN LATERAL (SELECT y, 1 AS one FROM b WHERE b.k = a.k AND y > x) t ON true ORDER BY 1
= 1 | 15 | 1
= 2 | NULL | NULL
= 3 | NULL | NULL
= NULL | NULL | NULL

SELECT k, z FROM a, LATERAL (SELECT x AS z UNION SELECT y FROM b WHERE b.k = a.k) t WHERE k < 3 ORDER BY 1, 2
= 1 | 5
= 1 | 10
= 1 | 15
= 2 | 20
= 2 | NULL

SELECT k, (SELECT count(*) FROM b FULL JOIN (SELECT a.k AS j) t ON j = b.k) FROM a ORDER BY k
= 1 | 4
= 2 | 4
= 3 | 5
= NULL | 5

SELECT a.k, y FROM a LEFT JOIN b ON a.k = b.k AND y = (SELECT max(y) FROM b c WHERE c.k = b.k) WHERE a.k < 3 ORDER BY 1
= 1 | 15
= 2 | NULL

SELECT v:k, (SELECT count(*) FROM variant_explode(v:l)), (SELECT max(x) FROM a WHERE k = v:k) FROM docs GROUP BY v:k, v:l ORDER BY 2
= null | 1 | NULL
= 1 | 2 | 10

SELECT * FROM (VALUES ((SELECT max(k) FROM a)), (0)) ORDER BY 1
= 0
= 3

# Nothing in a sub-query fails on a row that CASE, AND or OR keeps from it.
SELECT CASE WHEN s = 'x' THEN -1 WHEN s <> 'y' THEN (SELECT count(*) FROM b WHERE k = s::int) END, s < 'a' AND s::int IN (SELECT k FROM b),
  s > 'a' OR EXISTS (SELECT 1 FROM b WHERE k > s::int) FROM (VALUES '1', 'x', 'y') t (s) ORDER BY s
= 2 | true | true
= -1 | false | true
= NULL | false | true

SELECT CASE WHEN k > 1 THEN (SELECT y FROM b WHERE b.k = a.k) ELSE 0 END FROM a WHERE k < 3 ORDER BY k
= 0
= NULL
