# Paths, casts, names and operators.

table docs
{"id":1,"user":{"value":"a","select":2},"l":[{"a":1},{"a":2}],"a.b":3,"Id":9,"ok":true}
{"id":2,"user":{"value":"b"},"l":[],"ok":false}

SELECT v:user.value, v:user.select, v:l[-1].a, v:"a.b", v:['a.b'], v['l'][0]['a'], v.user.value, d.v.Id, d.v:id, main.d.v:id FROM docs d LIMIT 1
= "a" | 2 | 2 | 3 | 3 | 1 | "a" | 9 | 1 | 1

SELECT v:l[v:id::int].a, v[k] FROM docs, (VALUES ('id')) t (k)
= 2 | 1
= NULL | 2

SELECT 1 = '1'::int, -2::varchar::int, '2'::int * 3, v:id::int + 1, v:l[0].a::text || 'x' FROM DOCS WHERE v:ok
= true | -2 | 6 | 2 | 1x

SELECT 1 + 2 * 3, 7 % 4, 1 != 2, 'a' || 1 + 2, NOT 1 = 2, 1 = 2 IS NULL, 2 - -1, - - 1, -9223372036854775808
= 7 | 3 | true | a3 | true | false | 3 | 1 | -9223372036854775808

SELECT value, key, pos, day, count, user, time, text, date, rows, filter, position, interval, exists
FROM (VALUES (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14))
  t (value, key, pos, day, count, user, time, text, date, rows, filter, position, interval, exists)
WHERE (value + 1) = key ORDER BY time, interval DESC
= 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14

DESCRIBE SELECT 1 AS end, 2 n, (3 - 1) day, v:user.value::string, count(*), V, v.id, 1.50, 3000000000, 1e0 FROM docs GROUP BY v
= end | INTEGER
= n | INTEGER
= day | INTEGER
= value | VARCHAR
= count(*) | BIGINT
= v | VARIANT
= id | VARIANT
= 1.50 | DECIMAL(3, 2)
= 3000000000 | BIGINT
= 1e0 | DOUBLE

DESCRIBE SELECT NULL::int[] a, NULL::array<struct<x:text,y double precision>> b, CAST(NULL AS map<string, bigint>) c,
  NULL::timestamptz d, NULL::timestamp(9) with time zone e, NULL::row(a numeric(5,2)) array f, NULL::interval year to month g
= a | INTEGER ARRAY
= b | ROW(x VARCHAR, y DOUBLE) ARRAY
= c | MAP<VARCHAR, BIGINT>
= d | TIMESTAMP WITH TIME ZONE
= e | TIMESTAMP(9) WITH TIME ZONE
= f | ROW(a DECIMAL(5, 2)) ARRAY
= g | INTERVAL YEAR TO MONTH

SELECT INTERVAL '1 day 2 hours', INTERVAL '1-2' YEAR TO MONTH, INTERVAL '-1 02:03:04.000005' DAY TO SECOND, INTERVAL 3 DAYS, INTERVAL (1 + 1) MONTH
= 1 day 02:00:00 | 1 year 2 months | -1 day -02:03:04.000005 | 3 days | 2 months

SELECT TIMESTAMP '2024-03-01 00:00:00.123456789', TIMESTAMP '2024-03-01 00:00:00' + INTERVAL '0.000001' SECOND, DATE '2024-01-31' + INTERVAL '1 month'
= 2024-03-01 00:00:00.123456789 | 2024-03-01 00:00:00.000001 | 2024-02-29

SELECT position('b' IN v:user.value), substring('abcd' FROM 2 FOR 2), substring('abcd' FOR 2), trim(LEADING 'x' FROM 'xax'), trim(' a '),
  overlay('abc' PLACING 'X' FROM 2), extract(year FROM DATE '2024-03-01'), left('abc', 1), timestampdiff(day, DATE '2024-03-01', DATE '2024-03-04')
FROM docs WHERE v:id = 2
= 1 | bc | ab | ax | a | aXc | 2024 | a | 3

SELECT 'ab' LIKE 'a%', 'AB' NOT ILIKE 'a%', 'a%' LIKE 'a!%' ESCAPE '!', 2 BETWEEN 1 AND 3 AND 2 NOT BETWEEN SYMMETRIC 3 AND 1, 1 NOT IN (2, NULL), NULL IS NOT TRUE
= true | false | true | false | NULL | true

SELECT (1, 2) = (1, NULL), (1, 2) < (1, 3), (1, 2) IN ((3, 4), (1, 2)), 2 = ANY (ARRAY[1, 2]), 2 > ALL ([1, NULL]), ARRAY[5, 6][2]
= NULL | true | true | true | NULL | 6

SELECT CASE v:id WHEN 1 THEN 'one' ELSE v:id END, if(v:ok, 1, 2.5), ifnull(v:none, 0) FROM docs
= "one" | 1.0 | 0
= 2 | 2.5 | 0

SELECT {d '2024-03-01'}, {ts '2024-03-01 10:00:00.000001'}, {fn UCASE('a')}, {fn CONVERT('12', SQL_BIGINT)}, {fn ABS(-1)}, {fn DAYOFWEEK({d '2024-03-03'})},
  {fn TIMESTAMPADD(SQL_TSI_DAY, 1, {ts '2024-03-01 10:00:00'})}, 'a_' LIKE 'a\_' {escape '\'}
= 2024-03-01 | 2024-03-01 10:00:00.000001 | A | 12 | 1 | 1 | 2024-03-02 10:00:00 | true

SELECT /*+ a hint */ E'a\x41', 'it''s', x'cafe' = x'CAFE' -- a comment
= aA | it's | true

SELECT variant_get(v, '$.l[1].a', 'bigint') + 1, try_variant_get(v, '$.user.value', 'int'), variant_get(v, '$.l[*].a', 'array<int>')[1] FROM docs LIMIT 1
= 3 | NULL | 1

SELECT json_value(v, 'lax $.user.value'), json_value(v, '$.id' RETURNING INT) + 1, json_value(v, '$.user'), json_value(v, '$.x' DEFAULT 'none' ON EMPTY),
  json_query(v, '$.l[0]'), json_query(v, '$.l[*].a' WITH ARRAY WRAPPER), json_exists(v, '$.Id'), json_value('{"a":"text"}', '$.a') FROM docs LIMIT 1
= a | 2 | NULL | none | {"a":1} | [1,2] | true | text

SELECT json_value(v, '$.x' ERROR ON EMPTY) FROM docs
! JSON_VALUE found nothing

SELECT d.v:user.value::int FROM docs d
! d.v:user.value

SELECT MAP['a', 1].a, map['b'], CAST('😀bc' AS VARCHAR(2)), 'abc'::text, date_trunc(month, DATE '2024-03-05')::date FROM (SELECT map('b', 2) AS map)
= 1 | 2 | 😀b | abc | 2024-03-01

SELECT parse_json('{"😀7":1,"｡8":2,"한글":3}') AS v, v:😀7, v:｡8, v:한글
= {"한글":3,"｡8":2,"😀7":1} | 1 | 2 | 3

SELECT lag(abs(x) IGNORE NULLS) OVER (ORDER BY n), date('2024-03-01') FROM (VALUES (1, -5), (2, NULL), (3, 7)) t (n, x) ORDER BY n DESC LIMIT 1
= 5 | 2024-03-01

SELECT 1 /***/ + 1 /* two */ /**/ + 1 /** three **/
= 3

SELECT "a
b", `a
b` FROM (SELECT 1 AS "a
b")
= 1 | 1

SELECT 1 AS ""
! a name cannot be empty

SELECT v:"" FROM docs
! v['a-1']

SELECT DATE '2024-01-31' + '1 month'::interval = DATE '2024-02-29', CAST('1 year' AS INTERVAL), '90 minutes'::interval
= true | 1 year | 01:30:00

SELECT INTERVAL '02:03' DAY TO MINUTE
! is not an interval

SELECT INTERVAL '2 3' HOUR TO MINUTE
! is not an interval

SELECT overlay('abcdef' PLACING 'x' FOR 2)
! unexpected FOR; expected FROM

SELECT TIME WITH TIME ZONE '10:00:00+02'
! a TIME has no time zone

SELECT json_value('{bad', '$.a'), json_value('{bad', '$.a' DEFAULT 'x' ON ERROR), json_value('{bad', '$.a' DEFAULT 'x' ON EMPTY),
  json_value(NULL::text, '$.a' ERROR ON ERROR), json_query('{bad', '$' EMPTY ARRAY ON ERROR), json_value('{}', '$.a' ERROR ON ERROR)
= NULL | x | NULL | NULL | [] | NULL

SELECT json_exists('{bad', '$.a'), json_exists('{bad', '$.a' TRUE ON ERROR), json_exists('{bad', '$.a' UNKNOWN ON ERROR), json_exists(NULL::text, '$.a')
= false | true | NULL | NULL

SELECT json_value('{bad', '$.a' ERROR ON ERROR)
! JSON_VALUE was given text that is not JSON
