# A random value that is written once is drawn once for each row, however often it is mentioned.

SELECT count(*) FROM (SELECT random() AS a, a AS b, uuid() AS c, c AS d FROM range(1000)) WHERE a <> b OR c <> d
= 0

SELECT count(*) FROM (SELECT random() AS a, random() AS b FROM range(1000)) WHERE a = b
= 0

SELECT max(a) < 0.1, count(*) > 0 FROM (SELECT random() AS a FROM range(1000) WHERE a < 0.1)
= true | true

SELECT count(CASE floor(random() * 2) WHEN 0 THEN 'a' WHEN 1 THEN 'b' END) FROM range(1000)
= 1000

SELECT count(*) FROM range(1000) WHERE random() BETWEEN 0.6 AND 0.4
= 0

SELECT count(*) FROM range(1000) a (n) JOIN range(1000) b (n) ON a.n = b.n AND random() BETWEEN 0.6 AND 0.4
= 0

SELECT count(*) FROM range(9) a (n) LEFT JOIN range(9) b (n) ON random() BETWEEN 0.6 AND 0.4
! draw it in a sub-query

SELECT bool_or(x) FROM (VALUES random() BETWEEN 0.51 AND 0.5, random() BETWEEN 0.51 AND 0.5, random() BETWEEN 0.51 AND 0.5, random() BETWEEN 0.51 AND 0.5, random() BETWEEN 0.51 AND 0.5, random() BETWEEN 0.51 AND 0.5, random() BETWEEN 0.51 AND 0.5, random() BETWEEN 0.51 AND 0.5, random() BETWEEN 0.51 AND 0.5, random() BETWEEN 0.51 AND 0.5, random() BETWEEN 0.51 AND 0.5, random() BETWEEN 0.51 AND 0.5) t (x)
= false

SELECT max(a) < 0.5 FROM (SELECT n, random() AS a FROM range(1000) t (n) GROUP BY n HAVING a < 0.5)
= true

SELECT min(a) > 0.5 FROM (SELECT random() AS a FROM range(1000) QUALIFY rank() OVER (ORDER BY a DESC) <= 10)
= true

SELECT max(b) < 0.5 FROM (SELECT random() AS a, random() AS b FROM range(1000) ORDER BY b LIMIT 20)
= true

SELECT floor(random() * 2) AS a, count(*) > 0 FROM range(1000) GROUP BY floor(random() * 2) ORDER BY a + 1
= 0 | true
= 1 | true

SELECT count(*) FROM (SELECT random() AS a, (SELECT count(*) FROM range(3) u (m) WHERE m < n) FROM range(5) t (n) ORDER BY a)
= 5

SELECT count(*) FROM (SELECT variant_object('a', random()) AS o FROM range(1000)) WHERE o:a <> (o::map(text, double))['a']
= 0
