-- The benchmark's queries, in Vaterite's SQL. $name is a table. Other engines get each alias.v:path::type in their own
-- spelling, unless the paragraph has a text for them. Group "layouts" runs on every layout, the rest on our own files.

-- layouts: group
SELECT t.v:site.region::varchar, t.v:status::varchar, count(*), sum(t.v:temperature::decimal(6,2))
FROM $telemetry t GROUP BY 1, 2 ORDER BY 1, 2

-- layouts: drift
SELECT t.v:device.model::varchar, count(*), min(t.v:battery::decimal(5,1)) FROM $telemetry t
WHERE t.v:battery::decimal(5,1) < 20 GROUP BY 1 ORDER BY 1

-- layouts: sparse
SELECT t.v:id::bigint, t.v:trace::varchar, t.v:fault.message::varchar FROM $telemetry t
WHERE t.v:fault.code::bigint = 17

-- filters: point
SELECT t.v:trace::varchar, t.v:device.id::bigint FROM $telemetry t WHERE t.v:id::bigint = 4321

-- filters: list
SELECT count(*), max(t.v:uptime::bigint) FROM $telemetry t
WHERE t.v:site.rack::bigint IN (3, 14, 15, 92, 65) OR t.v:device.firmware::varchar IN ('2.1.0', '3.4.1')

-- filters: labels
SELECT t.v:labels.tenant::varchar, count(*), count(t.v:labels.canary::varchar) FROM $telemetry t
WHERE t.v:labels.tenant::varchar IS NOT NULL GROUP BY 1 ORDER BY 1

-- functions: arithmetic
SELECT sum(t.v:temperature::decimal(6,2) * 1.8 + 32), sum(t.v:uptime::bigint % 3600 * t.v:site.rack::bigint)
FROM $telemetry t

-- functions: maths
SELECT round(sum(sqrt(t.v:uptime::bigint) + ln(t.v:uptime::bigint + 1))), sum(abs(round(t.v:temperature::decimal(6,2))))
FROM $telemetry t

-- functions: conditions
SELECT CASE WHEN t.v:temperature::decimal(6,2) > 60 THEN 'hot' WHEN t.v:temperature::decimal(6,2) < 0 THEN 'cold'
  ELSE coalesce(t.v:labels.tenant::varchar, 'plain') END, count(*) FROM $telemetry t GROUP BY 1 ORDER BY 1

-- functions: strings
SELECT upper(split_part(k.v:email::varchar, '@', 2)), sum(length(replace(k.v:subject::varchar, 'the', ''))),
  max(substr(k.v:subject::varchar, 3, 9) || '/' || lower(k.v:agent::varchar)) FROM $tickets k GROUP BY 1 ORDER BY 1

-- functions: like
SELECT count(*) FROM $tickets k WHERE k.v:body::varchar LIKE '%reboot%größe%' OR k.v:subject::varchar ILIKE '%MODEM NOISE%'

-- functions: regexp
SELECT regexp_extract(k.v:body::varchar, 'E(\d\d)\d', 1), count(*) FROM $tickets k GROUP BY 1 ORDER BY 1

-- functions: patterns
SELECT count(*) FROM $tickets k WHERE regexp_matches(k.v:body::varchar, '(?i)\b(modem|reboot) \w+ E[1-4]\d+')

-- functions: hashes
SELECT min(md5(t.v:trace::varchar)) FROM $telemetry t

-- functions: dates
SELECT date_trunc('day', t.v:seen::timestamp)::date, count(*), sum(extract(hour FROM t.v:seen::timestamp))
FROM $telemetry t GROUP BY 1 ORDER BY 1

-- functions: casts
SELECT max(t.v:uptime::bigint::varchar), max(strftime(t.v:seen::timestamp, '%d/%m %H:%M')) FROM $telemetry t

-- arrays: explode
SELECT r.value:sensor::varchar, count(*), max(r.value:level::bigint)
FROM $telemetry t, LATERAL variant_explode(t.v:readings) r GROUP BY 1 ORDER BY 1
-- typed
SELECT r.sensor, count(*), max(r.level) FROM (SELECT unnest(readings) AS r FROM $telemetry) GROUP BY 1 ORDER BY 1

-- arrays: element
SELECT variant_length(t.v:readings), sum(t.v:readings[0].level::bigint) FROM $telemetry t GROUP BY 1 ORDER BY 1
-- typed
SELECT len(readings), sum(readings[1].level) FROM $telemetry GROUP BY 1 ORDER BY 1

-- arrays: contains
SELECT count(*) FROM $tickets k WHERE variant_contains(k.v:tags, variant_array('refund'))
-- typed
SELECT count(*) FROM $tickets WHERE list_contains(tags, 'refund')

-- grouping: devices
SELECT t.v:device.id::bigint, count(*), max(t.v:uptime::bigint) AS longest FROM $telemetry t
GROUP BY 1 ORDER BY longest DESC, 1 LIMIT 20

-- grouping: unique
SELECT t.v:trace::varchar, count(*) AS n FROM $telemetry t GROUP BY 1 ORDER BY n DESC, 1 LIMIT 20

-- grouping: pairs
SELECT count(*), max(n) FROM (SELECT t.v:device.id::bigint, t.v:uptime::bigint % 64, count(*) AS n
  FROM $telemetry t GROUP BY 1, 2) g

-- grouping: uncast
SELECT t.v:site.rack, sum(t.v:uptime) FROM $telemetry t WHERE t.v:temperature > 10 GROUP BY 1 ORDER BY 1
-- typed
SELECT site.rack, sum(uptime) FROM $telemetry WHERE temperature > 10 GROUP BY 1 ORDER BY 1

-- grouping: distinct
SELECT t.v:status::varchar, count(DISTINCT t.v:device.id::bigint), count(DISTINCT t.v:site.rack::bigint),
  count(*) FILTER (WHERE t.v:uptime::bigint > 500000) FROM $telemetry t GROUP BY 1 ORDER BY 1

-- grouping: cube
SELECT t.v:site.region::varchar, t.v:status::varchar, t.v:device.model::varchar, sum(t.v:uptime::bigint)
FROM $telemetry t GROUP BY CUBE (t.v:site.region::varchar, t.v:status::varchar, t.v:device.model::varchar)

-- grouping: statistics
SELECT t.v:site.region::varchar, median(t.v:uptime::bigint), round(stddev_samp(t.v:uptime::bigint))
FROM $telemetry t GROUP BY 1 ORDER BY 1

-- grouping: lists
SELECT sum(length(agents)) FROM (SELECT string_agg(k.v:agent::varchar, ',') AS agents
  FROM $tickets k GROUP BY k.v:device::bigint) g

-- joins: inner
SELECT d.v:plan::varchar, count(*), sum(t.v:uptime::bigint)
FROM $telemetry t JOIN $devices d ON t.v:device.id::bigint = d.v:id::bigint GROUP BY 1 ORDER BY 1

-- joins: three
SELECT k.v:agent::varchar, count(*) FROM $telemetry t, $tickets k, $devices d
WHERE t.v:device.id::bigint = d.v:id::bigint AND k.v:device::bigint = d.v:id::bigint
  AND d.v:plan::varchar = 'fleet' AND t.v:status::varchar = 'degraded' GROUP BY 1 ORDER BY 1

-- joins: text
SELECT count(*), sum(k.v:minutes::bigint + t.v:uptime::bigint)
FROM $tickets k JOIN $telemetry t ON k.v:trace::varchar = t.v:trace::varchar

-- joins: left
SELECT d.v:plan::varchar, count(*), count(k.v:minutes::bigint)
FROM $devices d LEFT JOIN $tickets k ON k.v:device::bigint = d.v:id::bigint GROUP BY 1 ORDER BY 1

-- joins: full
SELECT count(*), count(d.v:id::bigint), count(t.v:id::bigint)
FROM $devices d FULL JOIN $telemetry t ON t.v:device.id::bigint = d.v:id::bigint

-- joins: semi
SELECT count(*) FROM $devices d
WHERE d.v:id::bigint IN (SELECT t.v:device.id::bigint FROM $telemetry t WHERE t.v:status::varchar <> 'ok')

-- joins: anti
SELECT count(*) FROM $telemetry t
WHERE NOT EXISTS (SELECT 1 FROM $tickets k WHERE k.v:device::bigint = t.v:device.id::bigint)

-- joins: correlated
SELECT count(*) FROM $tickets k WHERE k.v:minutes::bigint >
  (SELECT avg(o.v:minutes::bigint) FROM $tickets o WHERE o.v:device::bigint = k.v:device::bigint)

-- joins: range
SELECT b.low, count(*) FROM $telemetry t JOIN (SELECT n * 50000 AS low FROM generate_series(0, 19) s (n)) b
  ON t.v:uptime::bigint >= b.low AND t.v:uptime::bigint < b.low + 50000 GROUP BY 1 ORDER BY 1

-- joins: sets
SELECT count(*) FROM (SELECT t.v:device.id::bigint FROM $telemetry t EXCEPT SELECT k.v:device::bigint FROM $tickets k) s

-- sorts: top
SELECT t.v:id::bigint, t.v:trace::varchar, t.v:uptime::bigint FROM $telemetry t ORDER BY 3 DESC, 1 LIMIT 100

-- sorts: numbers
SELECT t.v:uptime::bigint, t.v:id::bigint FROM $telemetry t ORDER BY 1, 2

-- sorts: text
SELECT k.v:subject::varchar, k.v:id::bigint FROM $tickets k ORDER BY 1, 2

-- windows: latest
SELECT count(*), sum(uptime) FROM (SELECT t.v:uptime::bigint AS uptime FROM $telemetry t
  QUALIFY row_number() OVER (PARTITION BY t.v:device.id::bigint ORDER BY t.v:id::bigint DESC) = 1) w

-- windows: lag
SELECT sum(abs(step)) FROM (SELECT t.v:uptime::bigint
  - lag(t.v:uptime::bigint) OVER (PARTITION BY t.v:device.id::bigint ORDER BY t.v:id::bigint) AS step FROM $telemetry t) w

-- windows: moving
SELECT max(total), sum(peak) FROM (SELECT sum(t.v:uptime::bigint) OVER recent AS total, max(t.v:uptime::bigint) OVER recent AS peak
  FROM $telemetry t WINDOW recent AS (PARTITION BY t.v:site.region::varchar ORDER BY t.v:id::bigint ROWS 50 PRECEDING)) w

-- documents: whole
SELECT k.v FROM $tickets k
-- typed
SELECT to_json(k) FROM $tickets k

-- documents: few
SELECT k.v FROM $tickets k WHERE k.v:minutes::bigint = 77
-- typed
SELECT to_json(k) FROM $tickets k WHERE minutes = 77

-- documents: build
SELECT max(to_json(variant_object('rack', t.v:site.rack, 'trace', t.v:trace))) FROM $telemetry t
-- typed
SELECT max(to_json({'rack': site.rack, 'trace': trace})::varchar) FROM $telemetry

-- documents: edit
SELECT variant_set(variant_delete(d.v, '$.serial'), '$.plan', 'none') FROM $devices d
-- typed
SELECT to_json(d) FROM (SELECT * EXCLUDE (serial) REPLACE ('none' AS plan) FROM $devices) d

-- conversion: to parquet
COPY (SELECT * FROM $telemetry.json) TO $output.parquet (COMPRESSION zstd, OVERWRITE true)

-- conversion: to json
COPY (SELECT * FROM $tickets) TO $output.jsonl (OVERWRITE true)

-- conversion: rewrite
COPY (SELECT * FROM $telemetry t WHERE t.v:status::varchar = 'ok') TO $output.parquet (COMPRESSION zstd, OVERWRITE true)
