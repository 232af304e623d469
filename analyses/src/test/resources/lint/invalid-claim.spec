(<= (never fine) (true (at 2)))
(<= never terminal) ; BUG
(<= (sometimes ?x) (true (at ?x))) ; BUG
(<= (inevitable (nested name)) terminal) ; BUG
(<= (expect moves step step) terminal) ; BUG
(<= (expect free (play ?move)) (legal walker ?move)) ; BUG
(succ 3 4) ; BUG
(succ 3 4 5)
(<= (base ?x) (init ?x)) ; BUG
(<= (helper ?x) (succ ?x ?y))
