(<= (never heap-grows) (true (stones ?heap ?count)) (next (stones ?heap ?more)) (below ?count ?more))
(<= (inevitable empty-heap) (true (stones north 0)))
(<= (expect last-stone-wins (play (leave north 0) (leave east 0) (leave west 0))) (goal first 100))
