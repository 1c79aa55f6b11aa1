# A variant as a key of grouping, ordering, joins, windows and set operations.

table l
{"id":1,"k":1}
{"id":2,"k":1.0}
{"id":3,"k":"1"}
{"id":4,"k":null}
{"id":5}
{"id":6,"k":{"a":1,"b":[2]}}
{"id":7,"k":{"b":[2.0],"a":1e0}}
{"id":8,"k":2.5}
{"id":9,"k":"2024-03-01"}
{"id":10,"k":true}

table r
{"id":1,"k":1e0}
{"id":2,"k":null}
{"id":3}
{"id":4,"k":{"b":[2],"a":1}}
{"id":5,"k":25e-1}
{"id":6,"k":"x"}

SELECT v:k, count(*) FROM l GROUP BY v:k ORDER BY v:k
= null | 1
= true | 1
= 1 | 2
= 2.5 | 1
= "1" | 1
= "2024-03-01" | 1
= {"a":1,"b":[2]} | 2
= NULL | 1

SELECT DISTINCT v:k FROM l ORDER BY 1 DESC LIMIT 3 OFFSET 5
= true
= null
= NULL

SELECT v:id FROM l ORDER BY v:k DESC NULLS FIRST, v:id DESC LIMIT 4
= 5
= 7
= 6
= 9

SELECT count(v:k), count(DISTINCT v:k), min(v:k), max(v:k), count(DISTINCT v) FROM l
= 9 | 7 | null | {"a":1,"b":[2]} | 10

# A variant null is a key, unlike the NULL of a rolled-up row.
SELECT v:k, grouping(v:k), count(*) FROM r WHERE v:id <= 3 GROUP BY ROLLUP (v:k) ORDER BY 1, 2
= null | 0 | 1
= 1 | 0 | 1
= NULL | 0 | 1
= NULL | 1 | 3

SELECT v:k.b[0], count(*) FROM l GROUP BY v:k HAVING v:k.a = 1
= 2 | 2

SELECT l.v:id, r.v:id FROM l JOIN r ON l.v:k = r.v:k ORDER BY 1
= 1 | 1
= 2 | 1
= 4 | 2
= 6 | 4
= 7 | 4
= 8 | 5

SELECT count(*) FROM l JOIN r ON l.v:k IS NOT DISTINCT FROM r.v:k
= 7

SELECT count(*), count(l.v), count(r.v) FROM l FULL JOIN r ON l.v:k = r.v:k
= 12 | 10 | 8

SELECT k, count(*) FROM (SELECT v:k FROM l) a JOIN (SELECT v:k FROM r) b USING (k) GROUP BY k ORDER BY k
= null | 1
= 1 | 2
= 2.5 | 1
= {"a":1,"b":[2]} | 2

SELECT v:id, n FROM l JOIN (VALUES 1, 2, NULL) t (n) ON v:k = n ORDER BY 1
= 1 | 1
= 2 | 1

SELECT v:id, n FROM (VALUES 1.00, 2.50) t (n) JOIN l ON n = v:k ORDER BY 1
= 1 | 1.00
= 2 | 1.00
= 8 | 2.50

SELECT v:id FROM l JOIN (VALUES 2.5e0, 7e0) t (n) ON v:k = n
= 8

SELECT v:id FROM l JOIN (VALUES '1', 'true', 'null') t (s) ON v:k = s
= 3

SELECT v:id FROM l JOIN (VALUES true, false) t (b) ON v:k = b
= 10

SELECT v:id FROM l JOIN (VALUES DATE '2024-03-01', DATE '2024-03-02') t (d) ON v:k = d
= 9

SELECT v:id, n FROM l JOIN (VALUES 2, 3) t (n) ON v:k > n
= 8 | 2

# Two variant nulls equal each other, and neither equals an SQL value.
SELECT count(*) FROM l, r, (VALUES 1, NULL) t (n) WHERE l.v:k = r.v:k AND r.v:k = n
= 2

SELECT k, n FROM (SELECT v:k FROM r WHERE v:id IN (1, 6)) a FULL JOIN (VALUES (1, 'one'), (3, 'three')) b (k, n) USING (k) ORDER BY k
= 1 | one
= 3 | three
= "x" | NULL

SELECT v:id, count(*) OVER (PARTITION BY v:k), rank() OVER (ORDER BY v:k), lag(v:k) OVER (ORDER BY v:id) FROM l QUALIFY v:id <= 6 ORDER BY 1
= 1 | 2 | 3 | NULL
= 2 | 2 | 3 | 1
= 3 | 1 | 6 | 1
= 4 | 1 | 1 | "1"
= 5 | 1 | 10 | null
= 6 | 2 | 8 | NULL

SELECT array_agg(id ORDER BY id) FROM (SELECT v:id FROM l QUALIFY row_number() OVER (PARTITION BY v:k ORDER BY v:id DESC) = 1)
= [2,3,4,5,7,8,9,10]

SELECT v:id, lag(v:id, 1, 0) OVER w, lead(v:id::int, 1, v:id) OVER w FROM r WHERE v:id <= 2 WINDOW w AS (ORDER BY v:id) ORDER BY 1
= 1 | 0 | 2
= 2 | 1 | 2

SELECT v:id, sum(v:id) OVER (ORDER BY v:id RANGE BETWEEN 1 PRECEDING AND CURRENT ROW) FROM r WHERE v:id IN (1, 2, 4) ORDER BY 1
= 1 | 1
= 2 | 3
= 4 | 4

SELECT v:k FROM l INTERSECT SELECT v:k FROM r ORDER BY 1
= null
= 1
= 2.5
= {"a":1,"b":[2]}
= NULL

SELECT v:k FROM l EXCEPT ALL SELECT v:k FROM r ORDER BY 1
= true
= 1
= "1"
= "2024-03-01"
= {"a":1,"b":[2]}

SELECT v:k FROM r UNION SELECT 1 UNION SELECT 'x' UNION SELECT 2.50 UNION SELECT NULL ORDER BY 1
= null
= 1
= 2.5
= "x"
= {"a":1,"b":[2]}
= NULL

SELECT v:k FROM r WHERE v:id = 2 UNION ALL SELECT 1 UNION ALL SELECT 'a' ORDER BY 1
= null
= 1
= "a"

SELECT array_agg(v:id ORDER BY v:id) FROM l WHERE v:k IN (SELECT v:k FROM r)
= [1,2,4,6,7,8]

SELECT count(*) FROM l WHERE v:k NOT IN (SELECT v:k FROM r)
= 0

SELECT array_agg(v:id ORDER BY v:id) FROM l WHERE v:k NOT IN (SELECT v:k FROM r WHERE v:k IS NOT NULL)
= [3,9,10]

SELECT array_agg(v:id ORDER BY v:id) FROM l WHERE v:k NOT IN (SELECT 1)
= [3,6,7,8,9,10]

SELECT array_agg(v:id ORDER BY v:id) FROM l WHERE NOT EXISTS (SELECT 1 FROM r WHERE r.v:k = l.v:k)
= [3,5,9,10]

SELECT array_agg(v:id ORDER BY v:id) FROM l WHERE v:k > ALL (SELECT * FROM (VALUES 1, 2))
= [8]

SELECT array_agg(v:id ORDER BY v:id) FROM l WHERE v:k >= ALL (SELECT v:k FROM r WHERE v:k IS NOT NULL)
= [6,7]

SELECT 2 < ANY (SELECT v:k FROM l), 3 < ANY (SELECT v:k FROM l), 3 IN (SELECT v:k FROM l WHERE v:id <= 4), 3 IN (SELECT v:k FROM l WHERE v:id <= 3)
= true | NULL | NULL | false

SELECT v:id, (SELECT count(*) FROM l WHERE l.v:k = r.v:k), (SELECT max(l.v:id) FROM l WHERE l.v:k < r.v:k) FROM r ORDER BY 1
= 1 | 2 | 10
= 2 | 1 | NULL
= 3 | 0 | NULL
= 4 | 2 | 10
= 5 | 1 | 10
= 6 | 0 | 10

SELECT v:id FROM l WHERE v:k = (SELECT v:k FROM r WHERE v:id = 5)
= 8

table spellings
{"id":1,"n":1}
{"id":2,"n":1e0}

# Equal values that a function tells apart each get their own answer from a sub-query.
SELECT v:id, (SELECT count(*) FROM (VALUES 'INTEGER') t (kind) WHERE kind = variant_typeof(s.v:n)) FROM spellings s ORDER BY 1
= 1 | 1
= 2 | 0

SELECT c FROM (SELECT n, count(*) OVER (PARTITION BY n) AS c FROM (SELECT v:n FROM spellings)) WHERE variant_typeof(n) = 'DOUBLE'
= 2

WITH RECURSIVE walk (node, depth) AS (
  SELECT v:k, 0 FROM l WHERE v:id = 6
  UNION ALL
  SELECT e.value, depth + 1 FROM walk, LATERAL variant_explode(node) e)
SELECT depth, node FROM walk ORDER BY 1, 2
= 0 | {"a":1,"b":[2]}
= 1 | 1
= 1 | [2]
= 2 | 2
