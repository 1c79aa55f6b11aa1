# A variant against variants and against SQL values, in every kind of condition.

table mixed
{"id":1,"x":1}
{"id":2,"x":1.00}
{"id":3,"x":1e0}
{"id":4,"x":1.5}
{"id":5,"x":"1"}
{"id":6,"x":true}
{"id":7,"x":null}
{"id":8}
{"id":9,"x":[1]}
{"id":10,"x":{"a":1}}
{"id":11,"x":12}
{"id":12,"x":"2024-03-01"}

CREATE TEMP VIEW m AS SELECT v:id::int AS id, v:x AS x FROM mixed

SELECT id, x = 1, x <> 1, x < 2, x >= 1.5, x = '1', x > '0', x = true, x IS DISTINCT FROM 1 FROM m ORDER BY id
= 1 | true | false | true | false | false | NULL | false | false
= 2 | true | false | true | false | false | NULL | false | false
= 3 | true | false | true | false | false | NULL | false | false
= 4 | false | true | true | true | false | NULL | false | true
= 5 | false | true | NULL | NULL | true | true | false | true
= 6 | false | true | NULL | NULL | false | NULL | true | true
= 7 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | true
= 8 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | true
= 9 | false | true | NULL | NULL | false | NULL | false | true
= 10 | false | true | NULL | NULL | false | NULL | false | true
= 11 | false | true | false | true | false | NULL | false | true
= 12 | false | true | NULL | NULL | false | true | false | true

# The same conditions as filters, which may skip row groups.
SELECT array_agg(id ORDER BY id) FROM m WHERE x = 1
= [1,2,3]

SELECT array_agg(id ORDER BY id) FROM m WHERE x <> 1
= [4,5,6,9,10,11,12]

SELECT array_agg(id ORDER BY id) FROM m WHERE NOT x < 2
= [11]

SELECT array_agg(id ORDER BY id) FROM m WHERE 1.5e0 <= x
= [4,11]

SELECT array_agg(id ORDER BY id) FROM m WHERE x BETWEEN 1.1 AND 12
= [4,11]

SELECT array_agg(id ORDER BY id) FROM m WHERE x NOT BETWEEN 1.1 AND 11
= [1,2,3,11]

SELECT array_agg(id ORDER BY id) FROM m WHERE x IN (1.5, 12, 7)
= [4,11]

SELECT array_agg(id ORDER BY id) FROM m WHERE x IN ('1', 12, true)
= [5,6,11]

SELECT array_agg(id ORDER BY id) FROM m WHERE x NOT IN (1, '1')
= [4,6,9,10,11,12]

SELECT count(*) FROM m WHERE x NOT IN (1, NULL)
= 0

SELECT array_agg(id ORDER BY id) FROM m WHERE 12 IN (x, id)
= [11,12]

SELECT array_agg(id ORDER BY id) FROM m WHERE x IN (parse_json('null'), parse_json('[1.0]'), parse_json('{"a":1e0}'))
= [7,9,10]

SELECT array_agg(id ORDER BY id) FROM m WHERE x IS NULL
= [8]

SELECT array_agg(id ORDER BY id) FROM m WHERE x::varchar IS NULL
= [7,8]

SELECT array_agg(id ORDER BY id) FROM m WHERE x = DATE '2024-03-01'
= [12]

SELECT array_agg(id ORDER BY id) FROM m WHERE x < TIMESTAMP '2024-03-01 00:00:01'
= [12]

SELECT array_agg(id ORDER BY id) FROM m WHERE x IN (DATE '2024-03-01', DATE '2024-03-02')
= [12]

SELECT array_agg(id ORDER BY id) FROM m WHERE x LIKE '1%'
= [1,2,3,4,5,11]

SELECT array_agg(id ORDER BY id) FROM m WHERE (x, id) IN ((1, 2), ('1', 5), (1, 4))
= [2,5]

SELECT array_agg(id ORDER BY id) FROM m WHERE x = ANY (ARRAY[1.5, 12])
= [4,11]

# Two variants always have an order.
SELECT array_agg(id ORDER BY id) FROM m WHERE x > parse_json('12')
= [5,9,10,12]

SELECT array_agg(id ORDER BY id) FROM m WHERE x < parse_json('1')
= [6,7]

SELECT id, CASE x WHEN 1 THEN 'one' WHEN '1' THEN 'text' WHEN true THEN 'yes' END, nullif(x, 1), coalesce(x, 'none') FROM m WHERE id BETWEEN 3 AND 8 ORDER BY id
= 3 | one | NULL | 1
= 4 | NULL | 1.5 | 1.5
= 5 | text | "1" | "1"
= 6 | yes | true | true
= 7 | NULL | null | null
= 8 | NULL | NULL | "none"

SELECT x + 1, x * 0.1, x - x, -x, x / 2, x % 5, abs(-x), typeof(x + 1), typeof(x / 2) FROM m WHERE id IN (2, 4, 7, 8, 11) ORDER BY id
= 2 | 0.1 | 0 | -1 | 0.5 | 1 | 1 | VARIANT | DOUBLE
= 2.5 | 0.15 | 0 | -1.5 | 0.75 | 1.5 | 1.5 | VARIANT | DOUBLE
= NULL | NULL | NULL | NULL | NULL | NULL | NULL | VARIANT | DOUBLE
= NULL | NULL | NULL | NULL | NULL | NULL | NULL | VARIANT | DOUBLE
= 13 | 1.2 | 0 | -12 | 6 | 2 | 12 | VARIANT | DOUBLE

SELECT x + 1 FROM m
! cast

SELECT x / 0 FROM m WHERE id = 1
! DIVISION_BY_ZERO

SELECT parse_json('9223372036854775807') + 1, parse_json('0.1') + parse_json('0.2') = 0.3, parse_json('9007199254740993') = 9007199254740992
= 9223372036854775808 | true | false

SELECT greatest(x, 1.2), least(x, 1.2) FROM m WHERE id IN (1, 11) ORDER BY id
= 1.2 | 1
= 12 | 1.2

table edges
{"id":1,"n":9007199254740993,"s":"｡","t":"2024-03-01T10:00:00+02:00"}
{"id":2,"n":9007199254740992,"s":"😀","t":"2024-03-01T09:00:00Z"}
{"id":3,"n":-0.0,"s":"","t":"2024-03-01 07:00:00"}
{"id":4,"n":-0e0,"s":"z","t":"soon"}
{"id":5,"n":1e300,"s":"é","t":5}
{"id":6,"n":12345678901234567890123456789012345678,"s":"Z"}

SELECT array_agg(v:id ORDER BY v:n, v:id), array_agg(v:id ORDER BY v:s), count(DISTINCT v:n) FROM edges
= [3,4,2,1,6,5] | [3,6,4,5,1,2] | 5

SELECT array_agg(v:id ORDER BY v:id) FROM edges WHERE v:n > 9007199254740992
= [1,5,6]

SELECT array_agg(v:id ORDER BY v:id) FROM edges WHERE v:n = 0
= [3,4]

SELECT array_agg(v:id ORDER BY v:id) FROM edges WHERE v:s BETWEEN '｡' AND '😀'
= [1,2]

SELECT array_agg(v:id ORDER BY v:id) FROM edges WHERE v:t < TIMESTAMPTZ '2024-03-01 08:30:00Z'
= [1,3]
