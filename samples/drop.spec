(<= (never floating-disc) (filled ?x ?y) (succ ?below ?y) (not (filled ?x ?below)))
(<= (never both-win) (three red) (three gold))
(<= (sometimes five-across) (true (disc 1 ?y ?who)) (true (disc 3 ?y ?who)) (true (disc 5 ?y ?who)) (three ?who))
(<= (expect three-up (play (drop 1) (drop 2) (drop 1) (drop 2) (drop 1))) terminal (goal red 100))
