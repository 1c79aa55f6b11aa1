# Nanoseconds reach only the years 1678 to 2261, and still compare with any date.
CREATE TEMP VIEW times AS SELECT t::timestamp(9) AS t, d::date AS d FROM (VALUES
  ('2024-03-01 00:00:00', '2024-03-01'), ('2024-03-01 00:00:00.000000001', '9999-12-31'),
  ('2262-04-11 23:47:16.854775807', '0001-01-01'), (NULL, '9999-12-31'), ('1970-01-01 00:00:00', NULL)) x (t, d)

SELECT t < d, t = d, d <= t, t IS DISTINCT FROM d, t < d::timestamp, t::timestamp(9) with time zone > d, t IN (d, DATE '1970-01-01') FROM times
= false | true | true | false | false | false | true
= true | false | false | true | true | false | false
= false | false | true | true | false | true | false
= NULL | NULL | NULL | true | NULL | NULL | NULL
= NULL | NULL | NULL | true | NULL | NULL | true

SELECT count(*) FILTER (WHERE t BETWEEN DATE '1000-01-01' AND '9999-12-31'), count(*) FILTER (WHERE t > '2024-03-01'),
  count(*) FILTER (WHERE d::timestamp > '2024-03-01 00:00:00.000000001'), count(nullif(d, t)) FROM times
= 4 | 2 | 2 | 3

SELECT a.t, b.d FROM times a JOIN times b ON a.t = b.d
= 2024-03-01 00:00:00 | 2024-03-01
