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

# So does a cast or a division in IN or EXISTS.
SELECT CASE WHEN n > 5 THEN n IN (SELECT word::int FROM words) ELSE false END,
  n > 0 OR n NOT IN (SELECT 1 / (n - 1) FROM words),
  CASE WHEN n > 5 THEN EXISTS (SELECT 1 FROM words WHERE word::int > 0) END,
  coalesce(n > 0, n > ALL (SELECT word::int FROM words)) FROM words
= false | true | NULL | true
= false | true | NULL | true

SELECT n FROM words WHERE n < 9 OR EXISTS (SELECT 1 FROM words GROUP BY n HAVING sum(word::int) > 0) ORDER BY n
= 1
= 2

SELECT CASE WHEN n = 2 THEN n IN (SELECT word::int FROM words) END FROM words
! cannot cast

SELECT n FROM words WHERE n < 2 OR EXISTS (SELECT 1 FROM words WHERE word::int > 0)
! cannot cast

SELECT n FROM words WHERE n NOT IN (SELECT 1 / (n - 1) FROM words)
! zero
