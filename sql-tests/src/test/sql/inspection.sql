# Looking at a table before querying it: SUMMARIZE, the schema flat, folders and EXPLAIN ANALYZE.

table events
{"id":1,"day":"2024-03-01","user":{"name":"Ada"},"n":1}
{"id":2,"day":"2024-03-02","user":{"name":"Bo"},"n":2.5}
{"id":3,"day":"2024-03-02","n":null}

SUMMARIZE events
~ v | $.user.name |
~ v | $.day |

SELECT id, day + 1, "user.name", n = 2.5 FROM flat.events ORDER BY id
= 1 | 2024-03-02 | Ada | false
= 2 | 2024-03-03 | Bo | true
= 3 | 2024-03-03 | NULL | NULL

SELECT f.id FROM flat.events f JOIN main.events e ON f."user.name" = e.v:user.name WHERE e.v:n > 2
= 2

SHOW FUNCTIONS
~ variant_explode
~ date_trunc

EXPLAIN ANALYZE SELECT v:id FROM events WHERE v:id > 1
~ reads v:id where v:id > 1
~ rows=2

file logs/day=1/a.jsonl
{"n":1}

file logs/day=2/a.json
[{"n":2},{"n":3}]

file logs/_skipped/a.jsonl
{"n":100}

SELECT day, sum(v:n), max(_row) FROM logs GROUP BY day ORDER BY day
= 1 | 1 | 0
= 2 | 5 | 1

SELECT sum(v:n) FROM 'logs/*/*.json'
= 5
