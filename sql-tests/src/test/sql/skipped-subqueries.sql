# A scalar sub-query fails only if a row uses its value.
CREATE TEMP VIEW words AS SELECT * FROM (VALUES (1, 'a'), (2, 'b')) x (n, word)

SELECT CASE WHEN n > 5 THEN (SELECT max(word::int) FROM words) ELSE n END, coalesce(n, (SELECT n FROM words)),
  n > 0 OR (SELECT 1 / (count(*) - 2) FROM words) = 1 FROM words ORDER BY n
= 1 | 1 | true
= 2 | 2 | true

SELECT CASE WHEN (SELECT count(*) FROM words) = 1 THEN (SELECT word FROM words) ELSE (SELECT word FROM words ORDER BY n DESC LIMIT 1) END
= b

SELECT n, CASE WHEN n = 2 THEN (SELECT word FROM words WHERE n = 7) ELSE 'x' END FROM words WHERE n = 1 OR n = (SELECT max(n) FROM words) ORDER BY n
= 1 | x
= 2 | NULL

SELECT CASE WHEN n = 2 THEN (SELECT n FROM words) END FROM words
! more than one row

SELECT CASE WHEN n = 2 THEN (SELECT min(word::int) FROM words) END FROM words
! cannot cast 'a'
