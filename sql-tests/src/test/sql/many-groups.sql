-- So many groups that each partition of the keys is divided again. The first and last rows share their keys.
SELECT count(*), sum(c), max(c), sum(CASE WHEN c = 2 THEN lowest END)
FROM (SELECT count(*) AS c, min(n) AS lowest FROM range(2600000) AS t (n) GROUP BY (n % 2500000)::varchar) u
= 2500000 | 2600000 | 2 | 4999950000
