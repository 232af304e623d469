package gdlanalyze.analyses.check.compare;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.TranslationCheck;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes the same moves in two games with the same roles, on their rules. Every witness of a difference passes through here. */
public final class Lockstep {
    private static final int MAX_LENGTH = 300;

    private final RuleMachine older;
    private final RuleMachine newer;
    private final Likeness likeness;
    private long states;

    public Lockstep(RuleMachine older, RuleMachine newer, Likeness likeness) {
        this.older = older;
        this.newer = newer;
        this.likeness = likeness;
    }

    /** How many states of random play have been compared. */
    public long states() {
        return states;
    }

    /**
     * Makes up to so many random plays, and gives one that ends in a difference.
     *
     * @throws LimitReached if the budget ends first
     */
    public Optional<Play> hunt(long plays, long seed, Budget budget) {
        charge(budget);
        SplittableRandom random = new SplittableRandom(seed);
        List<Play> found = new ArrayList<>();
        for (long play = 0; play < plays && found.isEmpty(); play++) {
            List<Set<Struct>> twin = new ArrayList<>(List.of(newer.initialState()));
            Playout.run(older, random, MAX_LENGTH, step -> {
                if (!inState(step.state(), twin.get(0)).isEmpty()
                        || !inMove(step.state(), twin.get(0), step.joint()).isEmpty()) {
                    found.add(step.play());
                    return false;
                }
                states++;
                budget.spend(5000 + 3000L * step.state().size());
                twin.replaceAll(state -> step.joint().isEmpty() ? state : newer.next(state, step.joint()));
                return true;
            });
        }
        return found.stream().findFirst();
    }

    /**
     * The first difference along a play of the old version.
     *
     * @throws LimitReached if the budget ends, or a translation cannot be trusted along it
     */
    Optional<Sameness.Different> follow(Play play, Method method, Budget budget) {
        charge(budget);
        List<Set<Struct>> olds = older.statesOf(play);
        Set<Struct> state = newer.initialState();
        List<Difference> found = inState(olds.get(0), state);
        int step = 0;
        for (; found.isEmpty() && step < play.length(); step++) {
            List<Struct> joint = play.moves().get(step);
            found = inMove(olds.get(step), state, joint);
            state = newer.next(state, joint);
            found = found.isEmpty() ? inState(olds.get(step + 1), state) : found;
        }
        Play shared = Play.of(play.moves().subList(0, step));
        for (RuleMachine machine : List.of(older, newer)) {
            TranslationCheck.requireWithinTables(
                    machine, machine.statesOf(shared).get(step), List.of());
        }
        return found.isEmpty()
                ? Optional.empty()
                : Optional.of(new Sameness.Different(method, WitnessValidator.Witness.of(shared, state), found));
    }

    private void charge(Budget budget) {
        older.charge(budget);
        newer.charge(budget);
    }

    private List<Difference> inState(Set<Struct> old, Set<Struct> now) {
        boolean over = older.isTerminal(old);
        Optional<Difference> ending = Difference.between(
                Difference.What.TERMINAL, Optional.empty(), ending(over), ending(newer.isTerminal(now)));
        if (ending.isPresent()) {
            return List.of(ending.get());
        }
        List<Difference> found = new ArrayList<>();
        if (!over) {
            found.addAll(byRole(
                    Difference.What.LEGAL, role -> older.legalMoves(old, role), role -> newer.legalMoves(now, role)));
        }
        if (over || likeness == Likeness.STATES) {
            found.addAll(byRole(Difference.What.GOAL, role -> older.goals(old, role), role -> newer.goals(now, role)));
        }
        if (likeness == Likeness.STATES) {
            Difference.between(Difference.What.STATE, Optional.empty(), old, now)
                    .ifPresent(found::add);
        }
        return found;
    }

    private List<Difference> inMove(Set<Struct> old, Set<Struct> now, List<Struct> joint) {
        return joint.isEmpty()
                ? List.of()
                : byRole(
                        Difference.What.PERCEPT,
                        role -> older.percepts(old, joint, role),
                        role -> newer.percepts(now, joint, role));
    }

    private static List<Struct> ending(boolean over) {
        return over ? List.of(Keywords.atom(Keywords.TERMINAL)) : List.of();
    }

    private List<Difference> byRole(
            Difference.What what, IntFunction<List<Struct>> inOld, IntFunction<List<Struct>> inNew) {
        List<Struct> roles = older.game().roles();
        return IntStream.range(0, roles.size())
                .mapToObj(role ->
                        Difference.between(what, Optional.of(roles.get(role)), inOld.apply(role), inNew.apply(role)))
                .flatMap(Optional::stream)
                .toList();
    }
}
