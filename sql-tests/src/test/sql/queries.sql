# Grouping, ordering, set operations, common tables and windows.

table sales
{"region":"n","item":"a","n":1,"tags":["x","y"]}
{"region":"n","item":"b","n":2,"tags":[]}
{"region":"s","item":"a","n":4,"tags":["x"]}
{"region":"s","item":"a","n":8}

CREATE TEMP VIEW s AS SELECT v:region::text, v:item::text, v:n::int FROM sales

SELECT region AS r, sum(n) AS n, count(DISTINCT item), count(*) FILTER (WHERE n > 1), string_agg(item, ',' ORDER BY n DESC) FROM s GROUP BY r ORDER BY n DESC
= s | 12 | 1 | 2 | a,a
= n | 3 | 2 | 1 | b,a

SELECT region, sum(n) AS n FROM s GROUP BY ALL HAVING n > 3
= s | 12

# A column wins over an alias in GROUP BY, and loses in ORDER BY.
SELECT -n AS n FROM s GROUP BY n HAVING n < 4 ORDER BY n
= -2
= -1

SELECT n * 2 AS twice, twice + 1 FROM s WHERE twice > 8
= 16 | 17

SELECT CAST(t.v['item'] AS VARCHAR), v:tags[0] FROM sales t GROUP BY v:item::text, v:tags ORDER BY 1, 2 NULLS FIRST
= a | NULL
= a | "x"
= a | "x"
= b | NULL

SELECT item FROM s ORDER BY n DESC LIMIT 2 OFFSET 1
= a
= b

SELECT n FROM s ORDER BY n OFFSET 3 ROWS FETCH FIRST 5 ROWS ONLY
= 8

SELECT DISTINCT item FROM (SELECT * FROM s) ORDER BY item DESC
= b
= a

SELECT _row, v:n, _file LIKE '%sales.%' FROM @sales WHERE _row > 2
= 3 | 8 | true

SELECT *, t._row FROM sales t WHERE v:n = 8
= {"item":"a","n":8,"region":"s"} | 3

SELECT 1 WHERE false

SELECT region, item, sum(n), grouping(region, item) FROM s GROUP BY ROLLUP (region, item) ORDER BY 1, 2
= n | a | 1 | 0
= n | b | 2 | 0
= n | NULL | 3 | 1
= s | a | 12 | 0
= s | NULL | 12 | 1
= NULL | NULL | 15 | 3

SELECT region, item, count(DISTINCT n) FROM s GROUP BY GROUPING SETS ((region, item), (item), (), ()) HAVING count(*) > 1 ORDER BY 1, 2
= s | a | 2
= NULL | a | 3
= NULL | NULL | 4
= NULL | NULL | 4

SELECT region, count(*), sum(n) FROM s WHERE n > 100 GROUP BY CUBE (region)
= NULL | 0 | NULL

SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY n), percentile_disc(0.25) WITHIN GROUP (ORDER BY n DESC), percentile_disc(0) WITHIN GROUP (ORDER BY n DESC) FROM s
= 3 | 8 | 8

VALUES (1), (1), (2.5), (NULL) UNION SELECT NULL ORDER BY 1
= 1.0
= 2.5
= NULL

VALUES 1, 1, 1, 2, NULL EXCEPT ALL VALUES 1, 3 ORDER BY column1
= 1
= 1
= 2
= NULL

(VALUES 1, 1, 1, 2, NULL) INTERSECT ALL (VALUES 1, 1, NULL) ORDER BY 1
= 1
= 1
= NULL

SELECT n, n FROM s EXCEPT SELECT 1, 1 UNION SELECT 2, 2 INTERSECT SELECT 3, 3 ORDER BY 2 LIMIT 1
= 2 | 2

SELECT count(*) FROM s UNION ALL SELECT v:item FROM sales WHERE v:n = 2 ORDER BY 1
= 4
= "b"

WITH Big AS (SELECT * FROM s WHERE n > 1), total (t) AS (SELECT sum(n) FROM big) SELECT n, t FROM BIG, total ORDER BY n LIMIT 1
= 2 | 14

WITH RECURSIVE powers (i, p) AS (SELECT 0, 1 UNION ALL SELECT i + 1, p * 3000000000 FROM powers WHERE i < 2) SELECT * FROM powers
= 0 | 1
= 1 | 3000000000
= 2 | 9000000000000000000

WITH RECURSIVE edge (a, b) AS (VALUES (1, 2), (2, 3) UNION VALUES (3, 1)), seen AS (SELECT 1 AS n UNION SELECT b FROM seen JOIN edge ON a = n)
SELECT count(*) FROM seen
= 3

WITH r AS (SELECT random() AS x) SELECT * FROM r a, r b
! UNSUPPORTED

SELECT n, row_number() OVER w, sum(n) OVER (w ROWS 1 PRECEDING), lag(n, 1, 0) OVER w, count(*) OVER () FROM s WINDOW w AS (PARTITION BY region ORDER BY n) ORDER BY n
= 1 | 1 | 1 | 0 | 4
= 2 | 2 | 3 | 1 | 4
= 4 | 1 | 4 | 0 | 4
= 8 | 2 | 12 | 4 | 4

SELECT n, sum(n) OVER (ORDER BY n DESC RANGE BETWEEN 2.5 PRECEDING AND 1 FOLLOWING) FROM s ORDER BY n
= 1 | 3
= 2 | 7
= 4 | 4
= 8 | 8

SELECT region, sum(n), rank() OVER (ORDER BY sum(n) DESC) AS place FROM s GROUP BY region QUALIFY place = 1
= s | 12 | 1

SELECT ARRAY(SELECT n FROM s ORDER BY n DESC)[1], cardinality(ARRAY(SELECT n FROM s WHERE false))
= 8 | 0

SELECT v:n, e.pos, e.value FROM sales, LATERAL variant_explode(v:tags) e
= 1 | 0 | "x"
= 1 | 1 | "y"
= 4 | 0 | "x"

SELECT v:n, tag, i FROM sales LEFT JOIN UNNEST(v:tags) WITH ORDINALITY u (tag, i) ON true
= 1 | "x" | 1
= 1 | "y" | 2
= 2 | NULL | NULL
= 4 | "x" | 1
= 8 | NULL | NULL

SELECT g, h FROM generate_series(1, 2) g, TABLE(generate_series(g, 2)) h
= 1 | 1
= 1 | 2
= 2 | 2

(SELECT n FROM s ORDER BY n LIMIT 3) ORDER BY n DESC FETCH FIRST ROW ONLY
= 4

TABLE s ORDER BY n {limit 1 offset 1}
= n | b | 2

SELECT DISTINCT ON (region) * EXCLUDE (item), s.* EXCEPT (region, N) FROM s ORDER BY region, n DESC
= n | 2 | b
= s | 8 | a

SELECT 'all', count(*) FROM s GROUP BY ROLLUP (1) ORDER BY 1
= all | 4
= NULL | 4

SELECT count(*) OVER (ORDER BY d RANGE INTERVAL '36' HOUR PRECEDING) FROM (VALUES DATE '2024-01-01', DATE '2024-01-02', DATE '2024-01-04') t (d) ORDER BY d
= 1
= 2
= 1

SELECT (SELECT max(n) FROM s t WHERE t.item = s.item) AS most, count(*) FROM s GROUP BY most ORDER BY most
= 2 | 1
= 8 | 3
