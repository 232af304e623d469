(<= (never lit-early) lit (not (true (time 3))))
(<= (sometimes one-room-only) leftlit (not rightlit))
