# A scan reads only the paths that the query uses, whatever stands between them.

table orders
{"id":1,"user":{"id":7,"name":"Ada"},"items":[{"sku":"tea","n":2},{"sku":"jam","n":1}],"note":"x"}
{"id":2,"user":{"id":8,"name":"Bo"},"items":[],"note":"y"}
{"id":3,"user":"guest","items":[{"sku":"tea","n":"many"},5],"note":"z"}

table users
{"id":7,"address":{"city":"Oslo","street":"Storgata"}}
{"id":9,"address":{"city":"Rome"}}

CREATE VIEW buyers AS SELECT v:user AS buyer, v AS whole FROM orders

EXPLAIN SELECT u.v:address.city FROM orders o LEFT JOIN users u ON o.v:user.id = u.v:id
~ reads v:user.id
~ reads v:id, v:address.city

SELECT o.v:id, u.v:address.city FROM orders o LEFT JOIN users u ON o.v:user.id = u.v:id ORDER BY 1
= 1 | "Oslo"
= 2 | NULL
= 3 | NULL

EXPLAIN SELECT buyer:name FROM buyers WHERE whole:id > 1 ORDER BY whole:note LIMIT 2
~ reads v:user.name, v:note, v:id where v:id > 1

SELECT buyer:name FROM buyers WHERE whole:id > 1 ORDER BY whole:note LIMIT 2
= "Bo"
= NULL

EXPLAIN WITH a AS (SELECT * FROM orders), b AS (SELECT v:user AS u FROM a) SELECT u:id FROM b
~ reads v:user.id

EXPLAIN SELECT w:id FROM (SELECT v:user AS w FROM orders UNION ALL SELECT v FROM users)
~ reads v:user.id
~ reads v:id

EXPLAIN SELECT v:id FROM orders o WHERE EXISTS (SELECT * FROM users u WHERE u.v:id = o.v:user.id)
~ reads v:user.id, v:id
~ Join SEMI

EXPLAIN SELECT (SELECT max(u.v:address.city) FROM users u WHERE u.v:id <= o.v:user.id) FROM orders o
~ reads v:user.id
~ reads v:address.city, v:id

EXPLAIN SELECT i.value:sku FROM orders, LATERAL variant_explode(v:items) i WHERE v:id = 1
~ reads v:items{*{sku}}, v:id where v:id = 1

SELECT v:id, i.value:sku, i.value:n FROM orders, LATERAL variant_explode(v:items) i ORDER BY 1, i.pos
= 1 | "tea" | 2
= 1 | "jam" | 1
= 3 | "tea" | "many"
= 3 | NULL | NULL

EXPLAIN SELECT count(*) FROM orders WHERE variant_contains(v, parse_json('{"user":{"id":7},"items":[{"n":1},{"sku":"tea"}]}'))
~ reads v{items{*{n, sku}}, user{id}}

SELECT v:id FROM orders WHERE variant_contains(v, parse_json('{"user":{"id":7},"items":[{"n":1},{"sku":"tea"}]}'))
= 1

EXPLAIN SELECT sum(item:n) FROM (SELECT value AS item FROM orders, UNNEST(v:items))
~ reads v:items{*{n}}

EXPLAIN SELECT v:id FROM (SELECT * FROM orders QUALIFY row_number() OVER (PARTITION BY v:user.id ORDER BY v:note) = 1)
~ reads v:id, v:user.id, v:note

EXPLAIN SELECT variant_get(v, '$.user.name', 'string'), json_value(v, '$.note'), v['items'][0]['sku'] FROM orders
~ reads v:user.name, v:note

EXPLAIN SELECT count(*) FROM orders WHERE variant_exists(v, '$.user.name')
~ reads v{}, v:user.name{}

SELECT variant_exists(v, '$.user.name'), variant_exists(v:user.id, '$.a'), v:items IS NULL, v:items[1] IS NOT NULL, v:user.id IS NULL FROM orders
= true | false | false | true | false
= true | false | false | false | false
= false | NULL | false | true | true

SELECT v:id, v:user IS NULL, v:user FROM orders o JOIN range(2, 9) r (n) ON v:id = n WHERE v:items IS NOT NULL AND v IS NOT NULL ORDER BY v:note
= 2 | false | {"id":8,"name":"Bo"}
= 3 | false | "guest"

EXPLAIN SELECT v:id, random() AS r FROM orders ORDER BY r LIMIT 1
~ reads v:id
