table sales
{"shop":"a","n":1,"price":0.1,"tags":["x","y"]}
{"shop":"a","n":2,"price":2e-1,"tags":[]}
{"shop":"b","n":4,"price":null,"tags":["y"]}
{"shop":"b","n":9,"extra":{"k":true}}

SELECT v:shop, sum(v:price), avg(v:price), count(v:price), max(v:n), min(v:price) FROM sales GROUP BY 1 ORDER BY 1
= "a" | 0.3 | 0.15 | 2 | 2 | 0.1
= "b" | NULL | NULL | 1 | 9 | null

SELECT sum(v:shop) FROM sales
! cast

SELECT sum('1')
! cannot apply sum to (VARCHAR)

SELECT median(v:n), percentile_cont(0.5) WITHIN GROUP (ORDER BY v:n), percentile_disc(0.5) WITHIN GROUP (ORDER BY v:n DESC),
  percentile_disc(v:n::int, ARRAY[0.25, 1]), mode() WITHIN GROUP (ORDER BY v:shop)
FROM sales
= 3 | 3 | 4 | [1,9] | "a"

SELECT string_agg(DISTINCT v:shop, '+' ORDER BY v:shop DESC), listagg(v:n, ';') WITHIN GROUP (ORDER BY v:n DESC), max_by(v:shop, v:n),
  first(v:extra, true), last(v:tags), count_if(v:n > 1), every(v:n > 0), bit_or(v:n)
FROM sales
= b+a | 9;4;2;1 | "b" | {"k":true} | NULL | 3 | true | 15

SELECT variant_object_agg(v:shop, v:n, true), variant_array_agg(v:extra) FILTER (WHERE v:n > 2) FROM sales
= {"a":2,"b":9} | [null,{"k":true}]

SELECT variant_object_agg(v:shop, v:n) FROM sales
! VARIANT_DUPLICATE_KEY

SELECT schema_of_variant_agg(v) FROM sales
= OBJECT<extra: OBJECT<k: BOOLEAN>, n: BIGINT, price: DOUBLE, shop: STRING, tags: ARRAY<STRING>>

SELECT sum(v:n) OVER w, max(v:n) OVER w, variant_array_agg(v:n) OVER w, median(v:n) OVER w
FROM sales WINDOW w AS (ORDER BY v:n ROWS 1 PRECEDING) ORDER BY 2
= 1 | 1 | [1] | 1
= 3 | 2 | [1,2] | 1.5
= 6 | 4 | [2,4] | 3
= 13 | 9 | [4,9] | 6.5

SELECT count(*), sum(n), max(n), array_agg(n), collect_list(n), variant_array_agg(n) FROM range(0) AS t (n)
= 0 | NULL | NULL | NULL | [] | NULL

SELECT count(*), sum(c), max(m) FROM (SELECT count(*) AS c, mode(n / 1000) AS m FROM range(100000) AS t (n) GROUP BY n % 7) u
= 7 | 100000 | 1

SELECT percentile_cont(1 - 1) WITHIN GROUP (ORDER BY x DESC), percentile_disc(0::double) WITHIN GROUP (ORDER BY x DESC),
  approx_percentile(0.25, 100) WITHIN GROUP (ORDER BY x DESC), percentile_cont(ARRAY[0, 0.25]) WITHIN GROUP (ORDER BY x DESC)
FROM (VALUES 1, 2, 3, 4) t (x)
= 4 | 4 | 4 | [4,3.25]

SELECT count(*), 1 + 1, DATE '2024-03-01' FROM range(0) GROUP BY ALL
= 0 | 2 | 2024-03-01
