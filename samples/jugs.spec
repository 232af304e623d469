; Pouring makes no water.
(<= (never water-from-nothing) (does pourer (pour ?jug)) (true (holds small 0)) (true (holds large 2)) (next (holds small 3)))
(<= (never solved-early) measured (not (true (moves 6))))
(<= (expect solution (play (fill large) (pour large) (drain small) (pour large) (fill large) (pour large))) measured)
