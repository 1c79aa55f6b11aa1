# Every error has a code and a place, and suggests what it can.

table events
{"kind":"a"}

SELECT 1 FROM events WHERE
! SYNTAX_ERROR
! ends too soon

SELECT 1,
  2 +* 3
! SYNTAX_ERROR: line 2, column 6: unexpected *

SELECT order FROM events
! line 1, column 8: unexpected order; as a name it needs double quotes

SELECT 'open
! line 1, column 8: this quote is never closed

SELECT 1 # 2
! SYNTAX_ERROR: line 1, column 10

SELECT * FROM evnets
! UNKNOWN_TABLE: line 1, column 15: there is no table evnets; did you mean events?

SELECT * FROM events.jsonl
! UNKNOWN_TABLE
! single quotes

SELECT * FROM 'missing.jsonl'
! line 1, column 15
! missing.jsonl

SELECT kind FROM events
! UNKNOWN_COLUMN: line 1, column 8: there is no column kind; did you mean v:kind?

SELECT t.naem FROM (SELECT 1 AS name, 2 AS other) t
! there is no column naem; did you mean name?

SELECT v FROM events a, events b
! the column v is ambiguous

SELECT * FROM events, events
! INVALID_QUERY: line 1, column 23

SELECT uper('a')
! UNKNOWN_FUNCTION: line 1, column 8: there is no function uper; did you mean upper?

SELECT 1::integr
! did you mean integer?

SELECT 1, DATE '2024-03-01' * true
! TYPE_MISMATCH: line 1, column 29

SELECT 1, DATE '2024-13-01'
! line 1, column 11

SELECT 'text':a
! parse_json

SELECT 1 WHERE 1
! a condition must be BOOLEAN, not INTEGER

SELECT count(*), v:kind FROM events
! line 1, column 18: the column v must be in GROUP BY or inside an aggregate

SELECT 1 FROM events WHERE count(*) > 0
! INVALID_QUERY: line 1, column 28

SELECT sum(count(*)) FROM events
! line 1, column 12: an aggregate cannot stand here

SELECT count(*) FROM events GROUP BY 1
! an aggregate cannot stand here

SELECT 1 FROM events WHERE row_number() OVER () = 1
! a window function may stand only in

SELECT row_number() FROM events
! row_number needs OVER

SELECT variant_explode(v) FROM events
! belongs in FROM

SELECT (SELECT 1, 2)
! must give 1 column, not 2

SELECT 1 UNION SELECT 1, 2
! rows of 1 and of 2 columns

SELECT 1 UNION SELECT true
! TYPE_MISMATCH: line 1, column 16

SELECT 1 ORDER BY 2
! there is no item 2

SELECT DISTINCT v:kind FROM events ORDER BY v:other
! with SELECT DISTINCT

SELECT INTERVAL '1 month 1 day'
! line 1, column 8

SELECT * FROM read_json('events.jsonl', on_error => 'ignore')
! on_error is 'error' or 'skip'

SELECT 7 // 2
! SYNTAX_ERROR

SELECT 1_000
! 1_000 is not a number

SELECT * EXCLUDE (v) FROM events
! without columns

SELECT max(v), v, min(v) FROM events
! line 1, column 16: the column v must be in GROUP BY
