(<= (never saved-goal) saved (true (scored ?count)) (not (next (scored ?count))))
(<= (expect wrong-side (play (joint (shoot left) (dive right)))) (true (scored 1)))
