; A mark stays for good, and the other role cannot take its square.
(<= (never mark-lost) (role ?who) (true (square ?x ?y ?who)) (not (next (square ?x ?y ?who))))
(<= (never two-marks) (true (square ?x ?y cross)) (true (square ?x ?y nought)))

(<= (sometimes draw) terminal (goal cross 50))
(<= (inevitable nought-moves) (true (square ?x ?y nought)))
