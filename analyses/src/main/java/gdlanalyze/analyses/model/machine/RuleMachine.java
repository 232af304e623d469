package gdlanalyze.analyses.model.machine;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.epilog.Stuck;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import gdlanalyze.datalog.topdown.Prover;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The reference machine. It evaluates the rules directly, so it works for any valid game, however large its grounding. */
public final class RuleMachine implements StateMachine {
    private final Game game;
    private final Prover prover;
    private final Map<Integer, Struct> decoded = new HashMap<>();
    private @Nullable Set<Struct> loaded;
    private Budget budget;

    public RuleMachine(Game game, Budget budget) {
        this.game = game;
        this.budget = budget;
        this.prover = new Prover(game.program(), budget);
    }

    public Game game() {
        return game;
    }

    /** Charges further work to another budget. */
    public void charge(Budget budget) {
        this.budget = budget;
        prover.charge(budget);
    }

    @Override
    public int roles() {
        return game.roles().size();
    }

    @Override
    public Set<Struct> initialState() {
        return Set.copyOf(lastArguments(Keywords.INIT.generalAtom()));
    }

    @Override
    public boolean isTerminal(Set<Struct> state) {
        return in(state).holds(Keywords.atom(Keywords.TERMINAL));
    }

    @Override
    public List<Struct> legalMoves(Set<Struct> state, int role) {
        return ofRole(Keywords.LEGAL, state, role);
    }

    @Override
    public List<Struct> goals(Set<Struct> state, int role) {
        return ofRole(Keywords.GOAL, state, role);
    }

    @Override
    public Set<Struct> next(Set<Struct> state, List<Struct> jointMove) {
        in(state, jointMove);
        return Set.copyOf(lastArguments(Keywords.NEXT.generalAtom()));
    }

    /**
     * The states of a play, the initial one first.
     *
     * @throws IllegalPlay if a move is not legal, or is made after the end
     * @throws Stuck if the game is in Epilog, and its own rules give other states
     */
    public List<Set<Struct>> statesOf(Play play) {
        List<Set<Struct>> states = statesInGdl(play);
        if (game.sheet().dialect() == Dialect.EPILOG) {
            new EpilogReplay(this, budget).confirm(play, states);
        }
        return states;
    }

    /**
     * Checks that a role gets one of its goals at the end of a play. Of several, Epilog gives the first.
     *
     * @throws Stuck if it gets another
     */
    public void confirmScore(Play play, int role, Struct goal) {
        if (game.sheet().dialect() == Dialect.EPILOG
                && !new EpilogReplay(this, budget)
                        .confirm(play, statesInGdl(play))
                        .get(role)
                        .equals(goal)) {
            throw new Stuck("it ends with several goals for the role, of which Epilog takes the first and not " + goal);
        }
    }

    /**
     * Whether an atom without arguments holds in a state, during a joint move unless that is empty.
     *
     * @throws LimitReached if a translation cannot be trusted here
     */
    public boolean confirm(Struct atom, Set<Struct> state, List<Struct> joint) {
        TranslationCheck.requireWithinTables(this, state, joint);
        boolean holds = in(state, joint).holds(atom);
        if (game.sheet().dialect() == Dialect.EPILOG) {
            new EpilogReplay(this, budget).confirm(atom, holds, state, joint);
        }
        return holds;
    }

    private List<Set<Struct>> statesInGdl(Play play) {
        List<Set<Struct>> states = new ArrayList<>(List.of(initialState()));
        for (List<Struct> joint : play.moves()) {
            Set<Struct> state = states.get(states.size() - 1);
            IllegalPlay.faultOf(
                            game.roles(), joint, in(state)::holds, game.sheet().spelling())
                    .ifPresent(fault -> {
                        throw IllegalPlay.ofMove(states.size(), fault);
                    });

            states.add(next(state, joint));
        }
        return states;
    }

    /** What a role is told after a joint move, in the order of terms. */
    public List<Struct> percepts(Set<Struct> state, List<Struct> jointMove, int role) {
        in(state, jointMove);
        return TermOrder.sorted(
                lastArguments(Keywords.atom(Keywords.SEES, game.roles().get(role), new Variable("?value"))));
    }

    /** Whether a ground atom that does not depend on the state is true. */
    public boolean holdsAlways(Struct atom) {
        return prover.holds(atom);
    }

    /** The prover, set to a state. */
    public Prover in(Set<Struct> state) {
        if (!state.equals(loaded)) {
            List<int[]> tuples = new ArrayList<>();
            // Sorted, because the order of a set differs between runs, and the work done would follow it.
            for (Struct fluent : TermOrder.sorted(state)) {
                tuples.add(new int[] {prover.terms().intern(fluent)});
            }
            loaded = null;
            prover.setInput(Keywords.DOES, List.of());
            prover.setInput(Keywords.TRUE, tuples);
            loaded = state;
        }
        return prover;
    }

    /** The prover, set to a state and the joint move made in it. */
    public Prover in(Set<Struct> state, List<Struct> jointMove) {
        List<int[]> tuples = new ArrayList<>();
        for (int role = 0; role < jointMove.size(); role++) {
            tuples.add(prover.terms()
                    .internArguments(Keywords.atom(Keywords.DOES, game.roles().get(role), jointMove.get(role))));
        }
        in(state).setInput(Keywords.DOES, tuples);
        return prover;
    }

    /** The source rules by which a ground atom follows in the prover's present state. */
    public List<Span> rulesDeriving(Struct atom) {
        Set<Span> origins = new LinkedHashSet<>();
        for (Rule rule : game.graph().rulesOf(atom.signature())) {
            Unifier unifier = new Unifier();
            if (unifier.unify(rule.head(), atom)
                    && !prover.conclusions(rule.substitute(unifier::resolve)).isEmpty()) {
                origins.add(rule.origin());
            }
        }
        return List.copyOf(origins);
    }

    /** See {@link Prover#takeFired}. */
    public Set<Span> takeFired() {
        return prover.takeFired();
    }

    private List<Struct> ofRole(Signature keyword, Set<Struct> state, int role) {
        in(state);
        return TermOrder.sorted(
                lastArguments(Keywords.atom(keyword, game.roles().get(role), new Variable("?value"))));
    }

    private List<Struct> lastArguments(Struct goal) {
        List<Struct> found = new ArrayList<>();
        for (int[] tuple : prover.tuples(goal)) {
            found.add(decoded.computeIfAbsent(tuple[tuple.length - 1], prover.terms()::term));
        }
        return found;
    }
}
