(<= (never two) (true (at 2))) ; BUG
(<= (never back) (true (at 2)) (next (at 1)))
(<= (never moves) (true (at 2)) (next (at 3))) ; BUG
(<= (sometimes ends) terminal)
(<= (sometimes stays) (true (at ?x)) (next (at ?x))) ; BUG
(<= (inevitable start) (true (at 1)))
(<= (inevitable early-end) terminal (true (at 2))) ; BUG
(<= (expect whole (play step step)) terminal)
(<= (expect half (play step)) terminal) ; BUG
(expect long (play step step step)) ; BUG
; Of two rules with one head, the one that fires is blamed.
(<= (never either) terminal (true (at 1)))
(<= (never either) terminal (true (at 3))) ; BUG
