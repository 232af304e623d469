package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.cases.Branches;
import gdlanalyze.analyses.sat.cases.Cases;
import gdlanalyze.analyses.sat.cases.Event;
import gdlanalyze.analyses.sat.cases.Restriction;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Houdini, done lazily. It answers questions about reachable states by assuming the guessed invariants, and then proving those that the answer
 * needed, and those that their proofs needed. A guess that fails is dropped, along with all that random play from its
 * counterexample refutes, and whatever rested on it is proved afresh.
 */
final class LazyHoudini {
    private static final int MANY_VALUES = 1000;
    private static final int MANY_MOVES = 500;
    private static final long LOCAL_QUERY = 100_000_000;
    // Both kinds of proof are tried with cheap candidates before any that make the solver count. A candidate over
    // fluents only skips straight to the last way, induction.
    private static final List<Way> WAYS = List.of(
            new Way(true, Candidate.Kind.PLAIN),
            new Way(false, Candidate.Kind.PLAIN),
            new Way(true, Candidate.Kind.GOAL),
            new Way(false, Candidate.Kind.GOAL));

    final Cases cases;
    final CandidateInvariants pool;

    private final CegarLoop cegar;
    private final List<Candidate> turn;
    private final Map<Integer, NeededFamilies> topics = new HashMap<>();
    private final Map<Candidate, Branches> breaches = new HashMap<>();
    private final Restriction anyMove = new Restriction();

    /** To show a candidate from earlier ones in the same state, or else by induction, with guesses up to a kind. */
    private record Way(boolean lemma, Candidate.Kind last) {}

    /** The pool has been tried against play. */
    LazyHoudini(Circuit circuit, CandidateInvariants pool, Budget budget) {
        this.turn = TurnFinder.find(circuit, pool, budget);
        this.cases = new Cases(
                circuit, turn.isEmpty() ? new int[0] : turn.get(0).constraint.literals());
        this.pool = pool;
        this.cegar = new CegarLoop(cases.now(), pool);
    }

    NeededFamilies newTopic() {
        NeededFamilies topic = new NeededFamilies(pool, cases.now());
        turn.forEach(half -> topic.add(half.family));
        return topic;
    }

    /** Asks whether a move from a reachable state can show an event. A refutation rests on proved candidates. */
    SolverAnswer ask(Event event, NeededFamilies topic, Budget budget) {
        return ask(cases.of(event, anyMove, budget), topic, CegarLoop.Scope.ALL, budget);
    }

    SolverAnswer ask(Branches branches, NeededFamilies topic, CegarLoop.Scope scope, Budget budget) {
        while (true) {
            SolverAnswer reply = cegar.refute(branches, topic, scope, budget);
            if (!(reply instanceof SolverAnswer.Refuted refuted) || establish(refuted.by(), budget)) {
                return reply;
            }
        }
    }

    /** Tries to prove the candidates, and says whether all were. */
    boolean establish(List<Candidate> goals, Budget budget) {
        while (goals.stream().allMatch(Candidate::isAlive)) {
            Set<Candidate> needed = new LinkedHashSet<>(goals);
            List<Candidate> unsupported = unsupported(needed, budget);
            if (unsupported.isEmpty()) {
                needed.forEach(candidate -> candidate.isProved = true);
                return true;
            }
            // Stop at the first that is refuted: the proof that replaces it may not need the others.
            for (int i = 0;
                    i < unsupported.size() && (i == 0 || unsupported.get(i - 1).isAlive());
                    i++) {
                justify(unsupported.get(i), budget);
            }
        }
        return false;
    }

    /**
     * Extends the set by all that its members rest on, and gives those whose support is missing or has fallen. Guesses
     * that are often wrong come first, since work on the others is lost when one of them falls.
     */
    private List<Candidate> unsupported(Set<Candidate> needed, Budget budget) {
        List<Candidate> found = new ArrayList<>();
        for (Deque<Candidate> pending = new ArrayDeque<>(needed); !pending.isEmpty(); ) {
            Candidate candidate = pending.remove();
            List<Candidate> support = candidate.support == null ? null : candidate.support.by();
            if (support == null || !support.stream().allMatch(Candidate::isAlive)) {
                found.add(candidate);
                continue;
            }
            budget.spend(50 + 20L * support.size());
            support.stream()
                    .filter(other -> !other.isProved && needed.add(other))
                    .forEach(pending::add);
        }
        found.sort(Comparator.comparing(candidate -> candidate.kind == Candidate.Kind.GROUP));
        return found;
    }

    private void justify(Candidate candidate, Budget budget) {
        if (!candidate.isAlive()) {
            return;
        }
        boolean derived = candidate.kind == Candidate.Kind.FUNCTION || candidate.kind == Candidate.Kind.GOAL;
        if (derived
                && candidate.attempts == 0
                && pool.hasFunctions()
                && pool.deriveLocally(candidate, LOCAL_QUERY, budget)) {
            return;
        }
        NeededFamilies topic = topics.computeIfAbsent(candidate.topic, unused -> newTopic());
        List<Way> ways = derived || !candidate.constraint.breaks().readsFluentsOnly(cases.circuit())
                ? WAYS
                : WAYS.subList(WAYS.size() - 1, WAYS.size());
        // A function with very many values is a help only if it comes from the rules just below it.
        if (candidate.kind == Candidate.Kind.FUNCTION && candidate.constraint.literals().length > MANY_VALUES) {
            ways = List.of();
        }
        SolverAnswer reply = new SolverAnswer.TooHard();
        for (; candidate.attempts < ways.size(); candidate.attempts++) {
            Way way = ways.get(candidate.attempts);
            reply = way.lemma()
                    ? cegar.refute(
                            Branches.whole(Aig.not(candidate.literal(cases.now()))),
                            topic,
                            new CegarLoop.Scope(candidate.rank, way.last(), candidate.isLikely()),
                            budget)
                    : induce(candidate, topic, way.last(), budget);
            if (way.lemma() && reply instanceof SolverAnswer.Possible possible) {
                candidate.violation = Optional.of(possible.state());
            }
            if (reply instanceof SolverAnswer.Refuted refuted) {
                candidate.support = way.lemma()
                        ? new Support.Derived(refuted.by(), new int[0], Optional.empty())
                        : new Support.Inductive(refuted.by(), refuted);
                return;
            }
        }
        breaches.remove(candidate);
        candidate.drop();
        if (reply instanceof SolverAnswer.Possible possible) {
            pool.followUp(candidate, possible, budget);
        }
    }

    private SolverAnswer induce(Candidate candidate, NeededFamilies topic, Candidate.Kind last, Budget budget) {
        if (!candidate.kind.isSum()) {
            topic.add(candidate.family);
        }
        // A counter seldom cares which of thousands of moves made it rise.
        if (!candidate.needsMoves && cases.circuit().moves() > MANY_MOVES && pool.isOfCounters(candidate)) {
            Optional<SolverAnswer.Refuted> quick = cegar.refuteLoosely(
                    cases.byTurn(candidate.constraint.breaks(), budget), newTopic(), Candidate.Kind.LEAD, budget);
            if (quick.isPresent()) {
                return quick.get();
            }
            candidate.needsMoves = true;
        }
        Branches branches =
                breaches.computeIfAbsent(candidate, unused -> cases.of(candidate.constraint.breaks(), anyMove, budget));
        return cegar.refute(
                branches, topic, new CegarLoop.Scope(Integer.MAX_VALUE, last, candidate.isLikely()), budget);
    }
}
