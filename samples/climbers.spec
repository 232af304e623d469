never(both_on_top) :- ledge(ada,5) & ledge(bo,5)
never(falls) :- ledge(R,H) & next(ledge(R,Lower)) & less(Lower,H)
sometimes(bo_wins) :- goal(bo,100)
expect(sprint,play(climb(2),climb(1),climb(2),climb(1),climb(1))) :- terminal & goal(ada,100)
