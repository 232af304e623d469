package gdlanalyze.analyses.prove;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.certify.Certificate;
import gdlanalyze.analyses.certify.Constraint;
import gdlanalyze.analyses.certify.Lemma;
import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about reachable states by assuming the guessed invariants, and then proving those that the answer
 * needed, and those that their proofs needed. A guess that fails is dropped, along with all that random play from its
 * counterexample refutes, and whatever rested on it is proved afresh.
 */
final class Hypotheses {
    private static final long QUICK_QUERY = 100_000_000;
    private static final long LONG_QUERY = 1_200_000_000;
    private static final int MAX_WOKEN_FAMILIES = 12;

    final Sat sat;
    /** A state in which the assumed invariants hold. */
    final Frame now;

    final Pool pool;
    private final List<Candidate> assumed = new ArrayList<>();
    private final Map<Candidate, Integer> breakers = new HashMap<>();
    // For each family of groups, the families that its members have needed so far.
    private final Map<Integer, Set<Integer>> nearFamilies = new HashMap<>();
    private Budget budget;

    /** What came of a question. */
    sealed interface Reply {}

    /** No reachable state allows it, by these proved invariants. */
    record Refuted(List<Candidate> by) implements Reply {}

    /** The solver's present model allows it, in a state that violates no guess. */
    record Possible() implements Reply {}

    /** The solver gave up. */
    record TooHard() implements Reply {}

    Hypotheses(Circuit circuit, Pool pool, Budget budget) {
        this.sat = new Sat(budget);
        this.now = Frame.any(sat, circuit);
        this.pool = pool;
        this.budget = budget;
    }

    void charge(Budget next) {
        budget = next;
        sat.charge(next);
    }

    /** Asks whether the solver's literals can all be true, starting from a reachable state. */
    Reply ask(int... question) {
        while (true) {
            Reply reply = solve(null, Integer.MAX_VALUE, question);
            if (!(reply instanceof Refuted refuted) || establish(refuted.by())) {
                return reply;
            }
        }
    }

    /** Tries to prove the candidates, and says whether all were. */
    boolean establish(List<Candidate> goals) {
        while (goals.stream().noneMatch(goal -> goal.status == Candidate.Status.DROPPED)) {
            Set<Candidate> needed = new LinkedHashSet<>(goals);
            Candidate unsupported = firstUnsupported(needed);
            if (unsupported == null) {
                needed.forEach(candidate -> candidate.isProved = true);
                return true;
            }
            justify(unsupported);
        }
        return false;
    }

    /** The certificate of a conclusion that rests on proved candidates. */
    static Certificate certificate(Collection<Candidate> roots, Certificate.Conclusion conclusion) {
        Set<Candidate> all = new TreeSet<>(Comparator.comparingInt(candidate -> candidate.rank));
        for (Deque<Candidate> pending = new ArrayDeque<>(roots); !pending.isEmpty(); ) {
            Candidate candidate = pending.remove();
            if (all.add(candidate)) {
                pending.addAll(requireNonNull(candidate.support));
            }
        }
        return new Certificate(
                all.stream()
                        .filter(candidate -> candidate.lemma == null)
                        .map(candidate -> candidate.constraint)
                        .toList(),
                all.stream()
                        .flatMap(candidate -> Stream.ofNullable(candidate.lemma))
                        .toList(),
                conclusion);
    }

    /** Extends the set by all that its members rest on, until it meets one whose support is missing or has fallen. */
    private @Nullable Candidate firstUnsupported(Set<Candidate> needed) {
        for (Deque<Candidate> pending = new ArrayDeque<>(needed); !pending.isEmpty(); ) {
            Candidate candidate = pending.remove();
            if (candidate.support == null) {
                return candidate;
            }
            budget.spend(50 + 20L * candidate.support.size());
            for (Candidate other : candidate.support) {
                if (other.status == Candidate.Status.DROPPED) {
                    return candidate;
                }
                if (!other.isProved && needed.add(other)) {
                    pending.add(other);
                }
            }
        }
        return null;
    }

    private void justify(Candidate candidate) {
        boolean derived = candidate.kind == Candidate.Kind.FUNCTION || candidate.kind == Candidate.Kind.GOAL;
        if (derived && pool.hasFunctions() && pool.deriveLocally(candidate, QUICK_QUERY, budget)) {
            return;
        }
        assume(candidate);
        Reply reply = derived || candidate.kind == Candidate.Kind.CLAUSE
                ? solve(null, candidate.rank, Gates.not(candidate.literal))
                : new Possible();
        candidate.support = null;
        candidate.lemma = reply instanceof Refuted ? new Lemma(candidate.constraint, new int[0]) : null;
        if (!(reply instanceof Refuted)) {
            int broken = breakers.computeIfAbsent(candidate, unused -> candidate.constraint.mayBreak(sat, now));
            Set<Integer> near = nearFamilies.computeIfAbsent(candidate.family, family -> new HashSet<>(Set.of(family)));
            reply = solve(
                    candidate.kind == Candidate.Kind.GROUP ? near : null, Integer.MAX_VALUE, broken, now.stepping());
        }
        if (reply instanceof Refuted refuted) {
            candidate.support = refuted.by();
            return;
        }
        candidate.status = Candidate.Status.DROPPED;
        if (reply instanceof Possible) {
            pool.followUp(now.state(), now.moves(1), budget);
        }
    }

    /**
     * Solves under the candidates below a rank, waking more of them for as long as that may help. If {@code near} is given,
     * it uses only those families and adds to them, since needless groups lure the solver into counting.
     */
    private Reply solve(@Nullable Set<Integer> near, int belowRank, int... question) {
        long allowed = QUICK_QUERY;
        while (true) {
            assumed.removeIf(candidate -> candidate.status == Candidate.Status.DROPPED);
            // Those that are proved or plain come first, so that a refutation prefers them.
            assumed.sort(Candidate.PREFERENCE);
            List<Candidate> used = new ArrayList<>();
            IntArrayList assumptions = IntArrayList.from(question);
            for (Candidate candidate : assumed) {
                if (candidate.rank < belowRank && (near == null || near.contains(candidate.family))) {
                    used.add(candidate);
                    assumptions.add(candidate.literal);
                }
            }
            budget.spend(1000 + 40L * assumed.size());
            Sat.Answer answer = sat.solve(allowed, assumptions.toArray());
            if (answer == Sat.Answer.UNSATISFIABLE) {
                IntHashSet unexplained = sat.core();
                used.removeIf(candidate -> !unexplained.remove(candidate.literal));
                return new Refuted(used);
            }
            if (answer == Sat.Answer.SATISFIABLE && !wakeViolated(near, belowRank)) {
                return new Possible();
            }
            if (answer == Sat.Answer.UNKNOWN) {
                if (allowed == LONG_QUERY) {
                    return new TooHard();
                }
                allowed = LONG_QUERY;
                pool.alive()
                        .filter(candidate -> candidate.kind == Candidate.Kind.FUNCTION)
                        .forEach(this::assume);
            }
        }
    }

    /** Assumes the families of the earliest kind that the model's state violates, and says whether there was one. */
    private boolean wakeViolated(@Nullable Set<Integer> near, int belowRank) {
        List<Candidate> violated = pool.violatedBy(
                now.state(),
                candidate -> candidate.rank < belowRank
                        && (candidate.status == Candidate.Status.DORMANT
                                || (near != null && !near.contains(candidate.family))),
                budget);
        Candidate.Kind kind = violated.stream()
                .map(candidate -> candidate.kind)
                .min(Comparator.naturalOrder())
                .orElse(null);
        Set<Integer> families = violated.stream()
                .filter(candidate -> candidate.kind == kind)
                // A fluent that nothing constrains is false, so two that are true say more than none.
                .sorted(Comparator.comparing(candidate -> candidate.constraint instanceof Constraint.AtLeastOne))
                .map(candidate -> candidate.family)
                .distinct()
                .limit(near != null && kind == Candidate.Kind.GROUP ? 1 : MAX_WOKEN_FAMILIES)
                .collect(Collectors.toCollection(HashSet::new));
        if (near != null) {
            near.addAll(families);
        }
        if (families.remove(Candidate.NO_FAMILY)) {
            violated.stream()
                    .filter(candidate -> candidate.family == Candidate.NO_FAMILY)
                    .forEach(this::assume);
        }
        pool.alive().filter(candidate -> families.contains(candidate.family)).forEach(this::assume);
        return kind != null;
    }

    private void assume(Candidate candidate) {
        if (candidate.status == Candidate.Status.DORMANT) {
            candidate.literal = candidate.constraint.encode(sat, now);
            candidate.status = Candidate.Status.ASSUMED;
            assumed.add(candidate);
        }
    }
}
