% Random play on a game from 'export --to prolog': swipl -g 'measure(SECONDS)' -t halt GAME.pl random_play.pl
% Prints the joint moves made for each second of processor time.

measure(Seconds) :-
    set_random(seed(1)),
    findall(R, gdl_role(R), Listed), list_to_set(Listed, Roles),
    initial_state(Start),
    statistics(cputime, Begin),
    Deadline is Begin + Seconds,
    play(Start, Start, Roles, Deadline, 0, Moves),
    statistics(cputime, End),
    Rate is Moves / (End - Begin),
    format("~4f~n", [Rate]).

play(State, Start, Roles, Deadline, Made, Moves) :-
    statistics(cputime, Now),
    (   Now > Deadline, Made > 0
    ->  Moves = Made
    ;   set_state(State),
        (   \+ gdl_terminal, maplist(choose, Roles, Joint)
        ->  next_state(Joint, Next), More is Made + 1
        ;   forall(member(Role, Roles), findall(Value, gdl_goal(Role, Value), _)), Next = Start, More = Made
        ),
        play(Next, Start, Roles, Deadline, More, Moves)
    ).

choose(Role, Role-Move) :- findall(M, gdl_legal(Role, M), All), sort(All, Legal), random_member(Move, Legal).
