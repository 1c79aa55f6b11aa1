# Ordinary queries, as the users of PostgreSQL, DuckDB, Spark and Snowflake write them.

table events
{"id":1,"user":"ada","at":"2024-03-01T09:00:00Z","type":"view","tags":["a","b"]}
{"id":2,"user":"ada","at":"2024-03-01T09:10:00Z","type":"buy","amount":10.5,"tags":["a"]}
{"id":3,"user":"bo","at":"2024-03-02T12:00:00Z","type":"view","tags":[]}
{"id":4,"user":"ada","at":"2024-03-04T08:00:00Z","type":"buy","amount":4.5}
{"id":5,"user":"cy","at":"2024-04-01T00:00:00Z","type":"buy","amount":5}

CREATE TEMP VIEW e AS SELECT v:id::int, v:user::text AS name, v:at::timestamp AS ts, v:type::text, v:amount::decimal(9, 2) FROM events

SELECT date_trunc('month', ts)::date AS month, count(*), count(DISTINCT name), round(100.0 * sum(CASE WHEN type = 'buy' THEN 1 ELSE 0 END) / count(*), 1) FROM e GROUP BY 1 ORDER BY 1
= 2024-03-01 | 4 | 2 | 50.0
= 2024-04-01 | 1 | 1 | 100.0

SELECT name, round(sum(amount) / sum(sum(amount)) OVER (), 2) FROM e GROUP BY name ORDER BY 2 DESC NULLS LAST
= ada | 0.75
= cy | 0.25
= bo | NULL

WITH gaps AS (SELECT *, ts - lag(ts) OVER (PARTITION BY name ORDER BY ts) > INTERVAL '30 minutes' AS fresh FROM e)
SELECT id, sum(fresh::int) OVER (PARTITION BY name ORDER BY ts ROWS UNBOUNDED PRECEDING) FROM gaps WHERE name = 'ada' ORDER BY id
= 1 | NULL
= 2 | 0
= 4 | 1

SELECT d::date, count(id) FROM generate_series(DATE '2024-03-01', DATE '2024-03-03', INTERVAL '1 day') AS g (d) LEFT JOIN e ON ts::date = d GROUP BY d ORDER BY d
= 2024-03-01 | 2
= 2024-03-02 | 1
= 2024-03-03 | 0

SELECT count(*) FROM e WHERE ts >= '2024-03-02' AND ts < '2024-04-01' AND ts::date IN ('2024-03-02', '2024-03-04') AND ts BETWEEN '2024-01-01' AND now() AND id <> '9'
= 2

SELECT id, sum(amount) OVER (ORDER BY ts RANGE BETWEEN INTERVAL '3 days' PRECEDING AND CURRENT ROW) FROM e WHERE type = 'buy' ORDER BY id
= 2 | 10.50
= 4 | 15.00
= 5 | 5.00

SELECT DISTINCT ON (name) name, id FROM e ORDER BY name, ts DESC
= ada | 4
= bo | 3
= cy | 5

SELECT ts::date - DATE '2024-03-01', ts::date + 1, extract(epoch FROM ts - TIMESTAMP '2024-03-04 07:00:00'), extract(dow FROM ts), date_part('year', ts) FROM e WHERE id = 4
= 3 | 2024-03-05 | 3600 | 1 | 2024

SELECT datediff('day', DATE '2024-03-01', ts), datediff(day, DATE '2024-03-01', ts), dateadd(day, 1, ts), date_trunc(month, ts) FROM e WHERE id = 4
= 3 | 3 | 2024-03-05 08:00:00 | 2024-03-01 00:00:00

SELECT date(ts), date(v:at), year(v:at), date_trunc('day', v:at)::date FROM e JOIN events ON id = v:id WHERE id = 4
= 2024-03-04 | 2024-03-04 | 2024 | 2024-03-04

SELECT date_format(ts, 'yyyy-MM-dd HH:mm'), strftime(ts, '%Y-%m-%d') FROM e WHERE id = 4
= 2024-03-04 08:00 | 2024-03-04

SELECT round(avg(v:amount), 2), round(sum(v:amount) / count(*), 1), round(max(v:amount)), floor(min(v:amount)) FROM events
= 6.67 | 4 | 11 | 4

SELECT upper(v:user) || '-' || v:id, length(v:type), concat(v:user, ':', v:id) FROM events WHERE v:user ILIKE 'B%'
= BO-3 | 4 | bo:3

SELECT coalesce(NULL::date, '2024-02-01'), CASE WHEN id = 1 THEN '2024-01-01' ELSE ts END FROM e WHERE id = 1
= 2024-02-01 | 2024-01-01 00:00:00

SELECT count(DISTINCT (name, type)), count(DISTINCT name, type) FROM e
= 4 | 4

SELECT name FROM e GROUP BY name ORDER BY count(*) DESC, max(ts) DESC
= ada
= cy
= bo

SELECT name, count(*) AS n FROM e GROUP BY name ORDER BY n + 1 DESC, lower(name) LIMIT 2
= ada | 3
= bo | 1

SELECT DISTINCT type, name FROM e ORDER BY ALL LIMIT 2
= buy | ada
= buy | cy

SELECT id FROM e ORDER BY id OFFSET 3 LIMIT 1
= 4

SELECT name, type, count(*) FROM e WHERE name = 'bo' GROUP BY name, type WITH ROLLUP ORDER BY 1, 2
= bo | view | 1
= bo | NULL | 1
= NULL | NULL | 1

SELECT `name` FROM `e` WHERE id = 3
= bo

SELECT name FROM e WHERE id == 3 AND amount <=> NULL
= bo

SELECT count(*) FROM e WHERE name ~ '^a' AND name !~ 'z' AND name ~* 'ADA' AND name RLIKE 'd' AND name NOT REGEXP 'x'
= 3

SELECT v->'tags'->0, v->'tags'->>1, v->>'user' FROM events WHERE v->>'type' = 'view' AND (v->>'id')::int = 1
= "a" | b | ada

SELECT name FROM e a LEFT SEMI JOIN (SELECT 3 AS id) b ON a.id = b.id
= bo

SELECT count(*) FROM e ANTI JOIN (SELECT 3 AS other) b ON id = other
= 4

SELECT t.tag FROM events CROSS JOIN UNNEST(v:tags::varchar[]) AS t (tag) WHERE v:id = 2
= a

SELECT count(*) FROM events WHERE 'a' = ANY (v:tags::text[]) AND array_contains(v:tags, 'b') AND size(v:tags) = 2
= 1

SELECT count(*) FROM events WHERE 'a' = ANY (v:tags)
= 2

SELECT * EXCLUDE (ts, amount) FROM e WHERE id = 3
= 3 | bo | view

SELECT id, name, FROM e WHERE id = 3
= 3 | bo

SELECT * FROM VALUES (1, 'a'), (2, 'b') AS t (id, name) WHERE id = 2
= 2 | b

SELECT id FROM e MINUS SELECT id FROM e WHERE id > 1
= 1

SELECT count(*) FROM read_parquet('missing.parquet')
! FILE_NOT_FOUND

SELECT 1 ISNULL
= false

SELECT first_value(amount) IGNORE NULLS OVER (ORDER BY id), ntile(2) OVER (ORDER BY id), percent_rank() OVER (ORDER BY id), cume_dist() OVER (ORDER BY id),
  nth_value(id, 2) OVER (ORDER BY id), count(DISTINCT name) OVER (), dense_rank() OVER (ORDER BY type) FROM e ORDER BY id
= NULL | 1 | 0 | 0.2 | NULL | 3 | 2
= 10.50 | 1 | 0.25 | 0.4 | 2 | 3 | 1
= 10.50 | 1 | 0.5 | 0.6 | 2 | 3 | 2
= 10.50 | 2 | 0.75 | 0.8 | 2 | 3 | 1
= 10.50 | 2 | 1 | 1 | 2 | 3 | 1

SELECT u.name, last.id FROM (SELECT DISTINCT name FROM e) u CROSS JOIN LATERAL (SELECT id FROM e WHERE e.name = u.name ORDER BY ts DESC LIMIT 1) last ORDER BY 1
= ada | 4
= bo | 3
= cy | 5

WITH RECURSIVE days (d) AS (SELECT DATE '2024-03-01' UNION ALL SELECT d + INTERVAL '1 day' FROM days WHERE d < '2024-03-03') SELECT max(d) FROM days
= 2024-03-03

WITH a AS (WITH b AS (SELECT 1 AS n) SELECT n + 1 AS n FROM b) SELECT (WITH b AS (SELECT n * 10 AS m FROM a) SELECT m FROM b) FROM a
= 20

WITH e AS (SELECT * FROM e WHERE id = 1) SELECT count(*) FROM e
= 1

SELECT count(*) FROM (SELECT * FROM e a JOIN e b ON a.id = b.id)
= 5

SELECT a.* FROM (SELECT id FROM e) a JOIN e b USING (id) WHERE b.id = 1 ORDER BY a.id, b.id, id
= 1

SELECT id FROM e WHERE id = 1 UNION ALL SELECT id FROM e WHERE id = 2 ORDER BY -id
= 2
= 1

SELECT (SELECT max(id) FROM e) - id AS back FROM e GROUP BY back HAVING back < (SELECT 2) ORDER BY (SELECT 1), back
= 0
= 1

SELECT sum((SELECT count(*) FROM e b WHERE b.name = a.name)) FROM e a
= 11

SELECT * FROM e SEMI JOIN (VALUES 3, 3, NULL) b (id) USING (id) JOIN (VALUES 3) c (id) USING (id)
= 3 | bo | 2024-03-02 12:00:00 | view | NULL

SELECT id FROM e a LEFT ANTI JOIN e b ON a.name = b.name AND a.id < b.id ORDER BY id
= 3
= 4
= 5

SELECT b.id FROM e a SEMI JOIN e b ON a.id = b.id
! UNKNOWN_COLUMN

SELECT semi, anti.n FROM (SELECT 1 AS semi, 2 AS n) anti
= 1 | 2

SELECT last_value(abs(amount) IGNORE NULLS) OVER (ORDER BY id) FROM e WHERE id IN (2, 3) ORDER BY id
= 10.50
= 10.50
