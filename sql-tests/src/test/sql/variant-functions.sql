table docs
{"id":1,"items":[{"sku":"p","qty":2},null],"meta":{"b":1,"a":{"c d":2}}}
{"id":2,"items":[]}
{"id":3,"items":"none"}

SELECT v:id, e.pos, e.key, e.value FROM docs, LATERAL variant_explode_outer(v:items) e ORDER BY 1, 2
= 1 | 0 | NULL | {"qty":2,"sku":"p"}
= 1 | 1 | NULL | null
= 2 | NULL | NULL | NULL
= 3 | NULL | NULL | NULL

SELECT e.path, e.depth, e.key, e.pos, variant_get(v:meta, e.path) = e.value FROM docs, LATERAL variant_tree(v:meta) e
= $.a | 1 | a | 0 | true
= $.a["c d"] | 2 | c d | 0 | true
= $.b | 1 | b | 1 | true

SELECT item:sku, n FROM docs, UNNEST(v:items) WITH ORDINALITY AS u (item, n)
= "p" | 1
= NULL | 2

SELECT k FROM docs, UNNEST(variant_keys(v:meta)) AS u (k)
= a
= b

SELECT to_json(variant_object('id', v:id, 'm', v:meta.a, 'n', variant_length(v:items))) FROM docs
= {"id":1,"m":{"c d":2},"n":2}
= {"id":2,"m":null,"n":0}
= {"id":3,"m":null,"n":null}

SELECT o:x.y, o::varchar, variant_typeof(o), count(*) FROM (SELECT variant_object('x', variant_object('y', v:id > 1)) AS o FROM docs) t GROUP BY o ORDER BY o
= false | {"x":{"y":false}} | OBJECT | 1
= true | {"x":{"y":true}} | OBJECT | 2

SELECT variant_object(), variant_array(), variant_object(v:id, 1), to_json(NULL), to_json('a"'), to_json(ARRAY[1.50, NULL]) FROM docs LIMIT 1
= {} | [] | {"1":1} | NULL | "a\"" | [1.5,null]

SELECT json_value(v, '$.items[0].sku'), json_value(v, '$.meta'), json_query(v, '$.meta.a'), json_exists('{"a":null}', '$.a') FROM docs LIMIT 1
= p | NULL | {"c d":2} | true

SELECT variant_get(v, 'items') FROM docs
! INVALID_PATH

SELECT variant_get('{"a":1}', '$.a')
! parse_json

SELECT is_valid_variant(x'010000', x'0c07'), is_valid_variant(x'020000', x'00'), is_valid_variant(NULL)
= true | false | NULL

SELECT * FROM generate_series(DATE '2024-01-31', DATE '2024-03-01', INTERVAL '1' MONTH)
= 2024-01-31 00:00:00
= 2024-02-29 00:00:00

SELECT v:id, n FROM docs, LATERAL range(2, v:id + 1) AS r (n)
= 2 | 2
= 3 | 2
= 3 | 3

SELECT n FROM range(9223372036854775807) AS t (n) LIMIT 2
= 0
= 1
