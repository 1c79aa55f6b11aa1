-- The launcher runs this on the sample, and archives the classes that it loads.
SHOW TABLES;
DESCRIBE events;
SUMMARIZE events;
SELECT * FROM flat.events_shredded LIMIT 3;
SELECT 1;
SELECT * FROM events LIMIT 3;
SELECT * FROM 'events_shredded.parquet' LIMIT 3;
SELECT v:type::varchar AS type, count(*) AS events FROM '*.jsonl' GROUP BY 1 ORDER BY 2 DESC, 1;
SELECT v:type, count(*), count(DISTINCT v:user.name), min(v:time::timestamp), max(v:id), sum(v:id), avg(v:id::bigint)
FROM events_shredded WHERE v:id > 1 AND v:user.country IN ('GB', 'JP') OR v:type = 'view' GROUP BY 1 ORDER BY 1 LIMIT 5;
SELECT upper(v:user.name), v:id::int + 1, coalesce(v:query, 'none'), date_trunc('hour', v:time::timestamp), to_json(v:tags),
  CASE WHEN v:type LIKE 'p%' THEN 1.5 END
FROM events WHERE v:user IS NOT NULL AND v:id BETWEEN 1 AND 9;
SELECT v:user.country::varchar AS country, sum(item.value:price * item.value:count) AS revenue
FROM events_shredded, LATERAL variant_explode(v:items) AS item GROUP BY 1 HAVING count(*) > 0;
WITH ids AS (SELECT DISTINCT v:id::bigint AS id FROM events)
SELECT id, row_number() OVER (ORDER BY id) FROM ids JOIN events_shredded AS e ON id = e.v:id::bigint
UNION ALL SELECT 0, (SELECT count(*) FROM events);
EXPLAIN SELECT parse_json('{"a":[1]}'):a[0], v:id FROM events_shredded;
