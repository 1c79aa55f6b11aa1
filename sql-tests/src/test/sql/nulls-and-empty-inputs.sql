# NULLs in sub-queries and outer joins, and every operator without rows.

table a
{"k":1,"x":10}
{"k":2}
{"x":30}

table b
{"k":1,"y":5}
{"k":1}
{"k":3,"y":7}
{"y":9}

table nothing

CREATE TEMP VIEW ta AS SELECT v:k::int, v:x::int FROM a

CREATE TEMP VIEW tb AS SELECT v:k::int, v:y::int FROM b

CREATE TEMP VIEW none AS SELECT v:k::int, v:y::int FROM nothing

SELECT k, k IN (SELECT k FROM tb), k NOT IN (SELECT k FROM tb), k NOT IN (SELECT k FROM none), k NOT IN (SELECT k FROM tb WHERE k > 0) FROM ta ORDER BY k
= 1 | true | false | true | false
= 2 | NULL | NULL | true | true
= NULL | NULL | NULL | true | NULL

SELECT k, x NOT IN (SELECT y FROM tb WHERE tb.k = ta.k), (k, x) NOT IN (SELECT k, y FROM tb) FROM ta ORDER BY k
= 1 | NULL | NULL
= 2 | true | NULL
= NULL | true | NULL

SELECT count(*) FROM ta WHERE (k IN (SELECT k FROM tb)) IS NOT FALSE
= 3

SELECT k = ALL (SELECT k FROM none), k <> ANY (SELECT k FROM none), k <> ALL (SELECT k FROM tb), k <> ANY (SELECT k FROM tb), k = ALL (SELECT k FROM tb WHERE k = 1) FROM ta ORDER BY k
= true | false | false | true | true
= true | false | NULL | true | false
= true | false | NULL | NULL | NULL

SELECT ta.k, y FROM ta LEFT JOIN tb ON ta.k = tb.k WHERE y IS NULL ORDER BY 1
= 1 | NULL
= 2 | NULL
= NULL | NULL

SELECT ta.k, y FROM ta LEFT JOIN tb ON ta.k = tb.k AND x > 10 ORDER BY 1
= 1 | NULL
= 2 | NULL
= NULL | NULL

SELECT count(*) FROM ta LEFT JOIN tb ON ta.k = tb.k WHERE coalesce(y, 0) = 0
= 3

SELECT count(*) FROM ta LEFT JOIN tb ON ta.k = tb.k WHERE y IS DISTINCT FROM 5
= 3

SELECT count(*) FROM ta LEFT JOIN tb ON ta.k = tb.k WHERE y > 0 OR x = 30
= 2

SELECT count(*) FROM ta LEFT JOIN tb ON ta.k = tb.k WHERE 30 IN (y, x)
= 1

SELECT count(*) FROM ta LEFT JOIN tb ON ta.k = tb.k WHERE NOT (y = 5 AND x = 10)
= 1

# What a padded side computes is NULL too.
SELECT ta.k, one, filled, made:y FROM ta LEFT JOIN (SELECT k, 1 AS one, coalesce(y, 0) AS filled, variant_object('y', y) AS made FROM tb) t ON ta.k = t.k ORDER BY 1, 3
= 1 | 1 | 0 | null
= 1 | 1 | 5 | 5
= 2 | NULL | NULL | NULL
= NULL | NULL | NULL | NULL

SELECT count(*), count(filled) FROM ta FULL JOIN (SELECT v:k::int, coalesce(v:y::int, 0) AS filled FROM b) t ON ta.k = t.k
= 6 | 4

SELECT ta.k, tb.k FROM ta FULL JOIN tb ON x < y * 2 WHERE ta.k IS NOT NULL OR tb.k IS NOT NULL ORDER BY 1, 2
= 1 | 3
= 1 | NULL
= 2 | NULL
= NULL | 1
= NULL | 1

SELECT count(*) FROM ta FULL JOIN tb ON false
= 7

SELECT count(*), count(c.k) FROM ta LEFT JOIN tb ON ta.k = tb.k LEFT JOIN tb c ON c.y IS NOT DISTINCT FROM tb.y
= 4 | 4

SELECT k, count(*) FROM ta FULL JOIN tb USING (k) FULL JOIN (VALUES 3, 4) c (k) USING (k) GROUP BY k ORDER BY k
= 1 | 2
= 2 | 1
= 3 | 1
= 4 | 1
= NULL | 2

SELECT b.v:y, a.v:x FROM a RIGHT JOIN b ON a.v:k = b.v:k WHERE a.v:x IS NULL ORDER BY 1
= 7 | NULL
= 9 | NULL

SELECT count(*), count(k), sum(k), avg(k), min(k), bool_and(k > 0), string_agg(k::text, ','), count(DISTINCT k), median(k), stddev(k) FROM none
= 0 | 0 | NULL | NULL | NULL | NULL | NULL | 0 | NULL | NULL

SELECT count(*), sum(v:k), max(v), variant_object_agg('k', v) FROM nothing
= 0 | NULL | NULL | NULL

SELECT k, count(*) FROM none GROUP BY k

SELECT count(*) FROM none GROUP BY ()
= 0

SELECT count(*) FROM none GROUP BY 'constant' || ''

SELECT count(*) FROM ta HAVING false

SELECT * FROM (SELECT count(*) AS n FROM ta) WHERE 1 = 0

SELECT 1 FROM none HAVING count(*) = 0
= 1

SELECT k, count(*) FROM none GROUP BY ROLLUP (k)
= NULL | 0

SELECT DISTINCT k, rank() OVER (PARTITION BY y ORDER BY k) FROM none ORDER BY k LIMIT 3

SELECT (SELECT count(*) FROM ta, none), (SELECT count(*) FROM ta LEFT JOIN none USING (k)), (SELECT count(*) FROM none RIGHT JOIN ta USING (k)),
  (SELECT count(*) FROM none FULL JOIN tb USING (k)), (SELECT count(*) FROM none n FULL JOIN none m ON n.k < m.k)
= 0 | 3 | 3 | 4 | 0

SELECT (SELECT k FROM none), EXISTS (SELECT * FROM none), EXISTS (SELECT count(*) FROM none), EXISTS (SELECT * FROM ta LIMIT 0), EXISTS (SELECT * FROM ta OFFSET 3)
= NULL | false | true | false | false

SELECT k, EXISTS (SELECT max(y) FROM tb WHERE tb.k = ta.k), (SELECT count(*) FROM tb WHERE tb.k = ta.k GROUP BY tb.k), (SELECT coalesce(sum(y), -1) FROM tb WHERE tb.k = ta.k) FROM ta ORDER BY k
= 1 | true | 2 | 5
= 2 | true | NULL | -1
= NULL | true | NULL | -1

SELECT k, (SELECT count(*) FROM tb WHERE tb.k IS NOT DISTINCT FROM ta.k), (SELECT count(*) FROM tb WHERE ta.k IS NULL) FROM ta ORDER BY k
= 1 | 2 | 0
= 2 | 0 | 0
= NULL | 1 | 4

SELECT k FROM ta EXCEPT SELECT k FROM none UNION ALL (SELECT k FROM none INTERSECT SELECT k FROM ta) ORDER BY k
= 1
= 2
= NULL

WITH RECURSIVE r AS (SELECT k FROM none UNION ALL SELECT k + 1 FROM r) SELECT count(*) FROM r
= 0

SELECT count(*) FROM nothing, LATERAL variant_explode_outer(v)
= 0

SELECT count(*), count(value) FROM a, LATERAL variant_explode_outer(v:missing)
= 3 | 0

SELECT NULL + NULL, NULL = NULL, NULL || NULL, -NULL, NOT NULL, NULL IN (NULL), NULL AND false, NULL OR true, coalesce(NULL, NULL), NULL LIKE NULL, NULL:a
= NULL | NULL | NULL | NULL | NULL | NULL | false | true | NULL | NULL | NULL

SELECT n, count(n), sum(n), max(n), array_agg(n), rank() OVER (PARTITION BY n ORDER BY n) FROM (SELECT NULL AS n FROM a) GROUP BY n ORDER BY n
= NULL | 0 | NULL | NULL | [null,null,null] | 1

SELECT count(*) FROM (SELECT NULL AS n FROM a) l JOIN (SELECT NULL AS n FROM b) r ON l.n IS NOT DISTINCT FROM r.n
= 12
