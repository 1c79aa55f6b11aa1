# A join matches what a filter would: text equals the date or time that it spells, but no other text that spells it.
WITH l (n, v) AS (VALUES (1, DATE '2024-03-01'::variant), (2, '2024-03-01'::variant), (3, 'x'::variant), (4, 12::variant),
    (5, TIMESTAMP '2024-03-01 10:00:00'::variant), (6, TIMESTAMPTZ '2024-03-01 10:00:00+00'::variant)),
  r (s) AS (VALUES ('2024-03-01'), ('2024-03-01T00:00:00'), ('2024-03-01T12:00:00+02:00'), ('x'), ('12'))
SELECT n, s FROM l LEFT JOIN r ON v = s ORDER BY n, s
= 1 | 2024-03-01
= 1 | 2024-03-01T00:00:00
= 2 | 2024-03-01
= 3 | x
= 4 | NULL
= 5 | 2024-03-01T12:00:00+02:00
= 6 | 2024-03-01T12:00:00+02:00

WITH l (n, v) AS (VALUES (1, DATE '2024-03-01'::variant), (2, '2024-03-01'::variant), (3, 'x'::variant),
    (4, TIMESTAMP '2024-03-01 10:00:00'::variant), (5, TIMESTAMP '2024-03-01 00:00:00'::variant)),
  r (d, t) AS (VALUES (DATE '2024-03-01', TIMESTAMP '2024-03-01 10:00:00'), (DATE '2024-03-02', TIMESTAMP '2024-03-01 00:00:00'))
SELECT (SELECT array_agg(n ORDER BY n) FROM l JOIN r ON v = d), (SELECT array_agg(n ORDER BY n) FROM l JOIN r ON t = v)
= [1,2,5] | [1,2,4,5]

SET time_zone = 'America/New_York'

# Around both changes of the clocks, the hash join agrees with trying every pair.
WITH r (s) AS (VALUES ('2024-03-10 02:30:00'), ('2024-03-10 03:30:00'), ('2024-11-03 01:30:00'),
    ('2024-11-03T05:30:00Z'), ('2024-11-03T06:30:00Z'), ('2024-11-03')),
  l (v) AS (SELECT s::timestamp::variant FROM r UNION ALL SELECT s::timestamptz::variant FROM r
    UNION ALL SELECT s::date::variant FROM r UNION ALL SELECT s::variant FROM r)
SELECT (SELECT count(*) FROM l JOIN r ON v = s) = (SELECT count(*) FILTER (WHERE v = s) FROM l, r)
= true

SET time_zone = 'UTC'
