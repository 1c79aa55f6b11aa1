# No cast fails on a row that a filter or CASE excludes, wherever the optimiser moves either.

table readings
{"id":1,"kind":"number","unit":1,"x":5,"l":[1]}
{"id":2,"kind":"text","unit":2,"x":"abc","l":[]}
{"id":3,"kind":"number","unit":1,"x":"7","l":[2]}
{"id":4,"kind":"object","unit":3,"x":{"a":1},"l":[]}

table kinds
{"kind":"number","unit":1,"numeric":true}
{"kind":"text","unit":2,"numeric":false}
{"kind":"object","unit":3,"numeric":false}

CREATE TEMP VIEW typed AS SELECT v:id::int AS id, v:kind::text AS kind, v:x::int AS x FROM readings

CREATE TEMP VIEW numbers AS SELECT v FROM readings WHERE v:kind = 'number'

CREATE TEMP VIEW few (n) AS VALUES 5, 6

CREATE TEMP VIEW many AS SELECT n::int AS n FROM range(5000) t (n)

SELECT v:x::int FROM readings
! abc
! v:x

SELECT id FROM typed WHERE x > 6 AND id <= 3
! abc

SELECT v:id FROM readings WHERE v:x::int > 6 AND v:kind = 'number'
= 3

SELECT v:id FROM readings WHERE v:kind <> 'number' OR v:x::int > 6
= 2
= 3
= 4

SELECT v:id FROM numbers WHERE v:x::int > 6
= 3

SELECT id FROM typed WHERE x > 6 AND kind = 'number'
= 3

SELECT count(*), max(id) FROM typed
= 4 | 4

SELECT sum(CASE WHEN kind = 'number' THEN x END), sum(x) FILTER (WHERE kind = 'number') FROM typed
= 12 | 12

SELECT CASE WHEN kind = 'number' THEN x ELSE 0 END FROM typed ORDER BY id
= 5
= 0
= 7
= 0

SELECT coalesce(CASE WHEN v:kind <> 'number' THEN 0 END, v:x::int), if(v:kind = 'number', v:x::int, -1) FROM readings WHERE v:id <= 2
= 5 | 5
= 0 | -1

SELECT CASE WHEN v:id = 0 THEN 'abc'::int ELSE 1 END, CASE WHEN false THEN 1 / 0 END FROM readings LIMIT 1
= 1 | NULL

SELECT (v:id = 1 AND v:x::int > 6) OR (v:id = 3 AND v:x::int > 6) FROM readings
= false
= false
= true
= false

SELECT v:kind, sum(v:x::int) FROM readings GROUP BY v:kind HAVING v:kind = 'number'
= "number" | 12

SELECT x FROM (SELECT v:x, max(v:kind) AS kind FROM readings GROUP BY v:x) WHERE x::int > 6 AND kind = 'number'
= "7"

SELECT x FROM (SELECT v:x FROM readings GROUP BY v:x HAVING max(v:kind) = 'number') WHERE x::int > 6
= "7"

SELECT kind, sum(x) FILTER (WHERE kind = 'number') FROM typed GROUP BY ROLLUP (kind) ORDER BY 1
= number | 12
= object | NULL
= text | NULL
= NULL | 12

SELECT sum(DISTINCT v:x::int) FILTER (WHERE v:kind = 'number'), array_agg(v:id ORDER BY v:x::int DESC) FILTER (WHERE v:kind = 'number') FROM readings
= 12 | [3,1]

SELECT DISTINCT sum(v:x::int) FILTER (WHERE v:kind = 'number') OVER () FROM readings
= 12

SELECT v:x::int FROM readings QUALIFY row_number() OVER (ORDER BY v:id) = 1
= 5

SELECT x FROM typed QUALIFY rank() OVER (ORDER BY id) + 1 = 2
= 5

SELECT x FROM (SELECT * FROM typed ORDER BY id) WHERE kind = 'number'
= 5
= 7

SELECT x FROM (SELECT v:x::int AS x, v:kind FROM readings UNION ALL SELECT 9, 'number') WHERE kind = 'number' ORDER BY x
= 5
= 7
= 9

# A filter that is too costly to copy still protects the casts beside it.
SELECT x FROM (SELECT v:x::int AS x, variant_set(v, '$.seen', true) AS w FROM readings) WHERE w:kind = 'number'
= 5
= 7

# Through joins, with the readings on either side of the hash table.
SELECT r.v:id FROM readings r JOIN kinds k ON r.v:kind = k.v:kind WHERE k.v:numeric AND r.v:x::int > 6
= 3

SELECT r.v:id FROM readings r LEFT JOIN kinds k ON r.v:kind = k.v:kind AND k.v:numeric WHERE k.v IS NOT NULL AND r.v:x::int > 6
= 3

SELECT k.v:kind, r.v:id FROM kinds k LEFT JOIN readings r ON r.v:x::int > 6 AND r.v:kind = k.v:kind AND k.v:numeric ORDER BY 1
= "number" | 3
= "object" | NULL
= "text" | NULL

SELECT id, x FROM typed JOIN kinds k ON kind = k.v:kind WHERE k.v:numeric ORDER BY id
= 1 | 5
= 3 | 7

SELECT id, x FROM typed JOIN many ON id = n WHERE n % 2 = 1 ORDER BY id
= 1 | 5
= 3 | 7

SELECT id FROM typed JOIN many ON id = n WHERE n % 2 = 1 AND x > 6
= 3

SELECT n, x FROM many LEFT JOIN typed ON id = n WHERE n IN (1, 9) ORDER BY n
= 1 | 5
= 9 | NULL

SELECT id FROM typed WHERE x > 6 AND kind IN (SELECT v:kind FROM kinds WHERE v:numeric)
= 3

SELECT v:id FROM readings r WHERE v:x::int > 6 AND EXISTS (SELECT 1 FROM kinds k WHERE k.v:kind = r.v:kind AND k.v:numeric)
= 3

SELECT v:id FROM readings r WHERE v:x::int > 6 AND v:kind NOT IN (SELECT v:kind FROM kinds WHERE NOT v:numeric)
= 3

SELECT v:id FROM readings r WHERE v:x::int > 6 AND v:id = (SELECT max(v:id) FROM numbers)
= 3

SELECT v:id FROM readings, LATERAL variant_explode(v:l) WHERE v:x::int > 6
= 3

SELECT x FROM (SELECT v:x::int AS x, v:l FROM readings), LATERAL variant_explode(l) WHERE value > 0
= 5
= 7

# Arithmetic casts a variant too.
SELECT r.v:id FROM readings r JOIN many ON r.v:id = n WHERE n = 1 AND r.v:x + 1 > 2
= 1

# A cast in a join's key.
SELECT v:id FROM readings JOIN few ON v:x::int = n
! abc

SELECT v:id FROM readings JOIN few ON v:x::int = n WHERE v:kind = 'number'
= 1

SELECT v:id, n FROM readings LEFT JOIN few ON v:kind = 'number' AND v:x::int = n ORDER BY 1
= 1 | 5
= 2 | NULL
= 3 | NULL
= 4 | NULL

SELECT id FROM typed, few, kinds k WHERE x = n AND kind = k.v:kind AND k.v:numeric
= 1

SELECT v:id FROM readings WHERE v:x::int IN (SELECT n FROM few) AND v:kind = 'number'
= 1

# In and around sub-queries.
SELECT CASE WHEN v:kind = 'number' THEN v:x::int IN (SELECT n FROM few) END FROM readings ORDER BY v:id
= true
= NULL
= false
= NULL

SELECT CASE WHEN v:kind = 'number' THEN (SELECT count(*) FROM few WHERE n < v:x::int) ELSE -1 END FROM readings ORDER BY v:id
= 0
= -1
= 2
= -1

SELECT v:id FROM readings WHERE v:kind <> 'number' OR EXISTS (SELECT 1 FROM few WHERE n = v:x::int) ORDER BY 1
= 1
= 2
= 4

SELECT v:id FROM readings WHERE v:kind = 'number' AND (SELECT count(*) FROM few WHERE n < v:x::int) > 0
= 3

SELECT k.v:kind, (SELECT sum(r.v:x::int) FROM readings r WHERE r.v:kind = k.v:kind) FROM kinds k WHERE k.v:numeric
= "number" | 12

SELECT k.v:kind, (SELECT max(x) FROM typed WHERE kind = k.v:kind) FROM kinds k WHERE k.v:numeric
= "number" | 7

SELECT k.v:kind FROM kinds k WHERE k.v:numeric AND EXISTS (SELECT 1 FROM readings r WHERE r.v:x::int > 6 AND r.v:kind = k.v:kind)
= "number"

SELECT k.v:kind FROM kinds k WHERE k.v:numeric AND 7 IN (SELECT r.v:x::int FROM readings r WHERE r.v:kind = k.v:kind)
= "number"

SELECT CASE WHEN v:kind = 'text' THEN (SELECT r.v:id FROM readings r WHERE r.v:kind = k.v:kind) END FROM kinds k ORDER BY v:unit
= NULL
= 2
= NULL

# A key with a cast is still a key when its condition has come down past an outer join, an explode or a sub-query.
EXPLAIN SELECT count(*) FROM readings r CROSS JOIN kinds k LEFT JOIN few ON n = r.v:id WHERE r.v:unit::int = k.v:unit::int
~ Join INNER on

EXPLAIN SELECT count(*) FROM readings r, kinds k, LATERAL variant_explode(r.v:l) WHERE r.v:unit::int = k.v:unit::int
~ Join INNER on

EXPLAIN SELECT count(*) FROM typed a, typed b WHERE a.id = b.id AND a.id IN (SELECT n FROM few)
~ Join INNER on

SELECT CASE WHEN count(*) > 9 THEN (SELECT max(v:x::int) FROM readings) ELSE 0 END FROM kinds
= 0

# A key's cast is excused by whatever excludes its row afterwards, in any order of joins.
table links
{"a":1,"b":"x"}
{"a":"x","b":2}
{"a":5,"b":6}
{"a":null,"b":6}

SELECT r.v:id FROM readings r JOIN few ON r.v:x::int = n JOIN (SELECT * FROM kinds, range(100)) k ON r.v:kind = k.v:kind WHERE k.v:numeric GROUP BY 1
= 1

SELECT r.v:id FROM readings r JOIN few ON r.v:x::int = n JOIN (SELECT * FROM kinds, range(100)) k ON r.v:kind = k.v:kind WHERE k.v:unit < 3 GROUP BY 1
! abc
! v:x

SELECT id, n FROM typed LEFT JOIN few ON x = n JOIN kinds k ON kind = k.v:kind WHERE k.v:numeric ORDER BY id
= 1 | 5
= 3 | NULL

SELECT id, n FROM typed LEFT JOIN few ON x = n JOIN kinds k ON kind = k.v:kind WHERE k.v:unit < 3 ORDER BY id
! abc

SELECT id FROM typed JOIN few ON x = n LEFT JOIN kinds k ON kind = k.v:kind AND NOT k.v:numeric WHERE k.v IS NULL
= 1

SELECT id FROM typed JOIN (VALUES ('number', 7)) t (k, n) ON x = n AND kind = k
= 3

SELECT id, n FROM typed LEFT JOIN (VALUES ('number', 7)) t (k, n) ON x = n AND kind = k ORDER BY id
= 1 | NULL
= 2 | NULL
= 3 | 7
= 4 | NULL

SELECT id, n FROM typed LEFT JOIN (VALUES ('text', 7)) t (k, n) ON x = n AND kind = k
! abc

SELECT f.n, g.n FROM links JOIN few f ON v:a::int = f.n JOIN few g ON v:b::int = g.n
= 5 | 6

SELECT f.n, g.n FROM (SELECT v FROM links UNION ALL SELECT parse_json('{"a":"x","b":"x"}')) JOIN few f ON v:a::int = f.n JOIN few g ON v:b::int = g.n
! cannot cast

SELECT r.v:id FROM readings r JOIN few ON r.v:x + 1 = n WHERE r.v:kind IN (SELECT v:kind FROM kinds, range(100) WHERE v:unit = 1) AND r.v:id <> 3
= 1

SELECT n FROM few WHERE NOT EXISTS (SELECT 1 FROM typed WHERE x = n)
! abc

# Sorted, limited, grouped and combined sub-queries.
CREATE TEMP VIEW numeric AS SELECT v:kind::text AS kind FROM kinds WHERE v:numeric

SELECT x FROM (SELECT * FROM typed ORDER BY x) JOIN numeric USING (kind) ORDER BY id
= 5
= 7

SELECT x FROM (SELECT * FROM typed ORDER BY id LIMIT 3) WHERE kind = 'number'
= 5
= 7

SELECT x FROM (SELECT * FROM typed ORDER BY x LIMIT 3) WHERE kind = 'number'
! cannot cast

SELECT x FROM (SELECT * FROM typed WHERE x > 0 LIMIT 3) WHERE kind = 'number'
! cannot cast

SELECT CASE WHEN kind = 'number' THEN x END FROM (SELECT * FROM typed LIMIT 2)
= 5
= NULL

SELECT x FROM (SELECT DISTINCT kind, x FROM typed) JOIN numeric USING (kind) ORDER BY x
= 5
= 7

SELECT total FROM (SELECT kind, sum(x) AS total FROM typed GROUP BY kind) JOIN numeric USING (kind)
= 12

SELECT sum(x) FROM typed GROUP BY kind HAVING count(*) > 1
= 12

SELECT sum(x) FROM typed GROUP BY kind HAVING count(*) = 1
! cannot cast

SELECT kind FROM typed GROUP BY kind HAVING sum(x) > 1
! cannot cast

SELECT kind, CASE WHEN kind = 'number' THEN sum(x) END FROM typed GROUP BY kind ORDER BY kind
= number | 12
= object | NULL
= text | NULL

SELECT kind, CASE WHEN kind <> 'text' THEN sum(x) END FROM typed GROUP BY kind
! cannot cast

SELECT total FROM (SELECT kind, sum(x) AS total FROM typed GROUP BY ROLLUP (kind)) WHERE kind IS NULL
! cannot cast

SELECT n FROM (SELECT x, count(*) AS n FROM typed GROUP BY x) WHERE n > 1
! cannot cast

SELECT total FROM (SELECT kind, sum(x) OVER (PARTITION BY kind) AS total FROM typed) JOIN numeric USING (kind)
= 12
= 12

SELECT total FROM (SELECT kind, sum(x) OVER () AS total FROM typed) JOIN numeric USING (kind)
! cannot cast

SELECT x FROM (SELECT kind, x FROM typed UNION ALL SELECT 'number', 9) JOIN numeric USING (kind) ORDER BY x
= 5
= 7
= 9

SELECT x FROM (SELECT kind, x FROM typed UNION SELECT 'number', 7) JOIN numeric USING (kind) ORDER BY x
= 5
= 7

SELECT x FROM (SELECT kind, x FROM typed EXCEPT SELECT 'number', 7) JOIN numeric USING (kind)
= 5

SELECT x FROM (SELECT 'number' AS kind, 7 AS x INTERSECT SELECT kind, x FROM typed)
= 7

SELECT x FROM (SELECT 'text' AS kind, 7 AS x INTERSECT SELECT kind, x FROM typed)
! abc
