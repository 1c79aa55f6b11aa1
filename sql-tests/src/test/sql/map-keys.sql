# A cast may not give a map equal keys, or a NULL one.
SELECT CAST(map(1.2, 'a', 1.4, 'b') AS MAP<INT, VARCHAR>)
! the key 1 twice

SELECT parse_json('{"1":true,"01":false}')::MAP<INT, BOOLEAN>
! the key 1 twice

SELECT TRY_CAST(map('x', 1) AS MAP<INT, INT>), TRY_CAST(map('1', 1, '01', 2) AS MAP<INT, INT>), TRY_CAST(map('1', 'x', '2', '3') AS MAP<INT, INT>)
= NULL | NULL | {"1":null,"2":3}
