# DISTINCT in one aggregate leaves the order of another's rows alone, and sorts its own.
SELECT array_agg(n), last(n), count(DISTINCT k), string_agg(DISTINCT k) FROM (VALUES (1, 'b'), (2, 'a'), (3, 'b')) x (n, k)
= [1,2,3] | 3 | 2 | a,b
