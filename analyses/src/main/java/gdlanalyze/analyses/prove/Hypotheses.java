package gdlanalyze.analyses.prove;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.certify.Certificate;
import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.explore.Sampler;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about reachable states by assuming the guessed invariants, and then proving those that the answer
 * needed, and those that their proofs needed. A guess that fails is dropped, along with all that random play from its
 * counterexample refutes, and whatever rested on it is proved afresh.
 */
final class Hypotheses {
    private static final long QUICK_QUERY = 40_000_000;
    private static final long LONG_QUERY = 500_000_000;
    private static final int MAX_WOKEN_FAMILIES = 12;
    private static final int FOLLOW_UP_STEPS = 30;

    final Sat sat;
    /** A state in which the assumed invariants hold. */
    final Frame now;

    private final Sampler sampler;
    private final List<Candidate> alive = new ArrayList<>();
    private final Map<Candidate, Integer> afterMove = new HashMap<>();
    private Budget budget;
    private int ranks;

    /** What came of a question. */
    sealed interface Reply {}

    /** No reachable state allows it, by these proved invariants. */
    record Refuted(List<Candidate> by) implements Reply {}

    /** The solver's present model allows it, in a state that violates no guess. */
    record Possible() implements Reply {}

    /** The solver gave up. */
    record TooHard() implements Reply {}

    Hypotheses(Circuit circuit, Sampler sampler, List<Candidate> guesses, Budget budget) {
        this.sat = new Sat(budget);
        this.now = Frame.any(sat, circuit);
        this.sampler = sampler;
        this.budget = budget;
        guesses.forEach(this::add);
    }

    void charge(Budget next) {
        budget = next;
        sat.charge(next);
    }

    Candidate add(Candidate candidate) {
        candidate.rank = ranks++;
        alive.add(candidate);
        return candidate;
    }

    void drop(Candidate candidate) {
        candidate.status = Candidate.Status.DROPPED;
        alive.remove(candidate);
    }

/** The candidates that are not dropped. */
    List<Candidate> alive() {
        return List.copyOf(alive);
    }

    /** Asks whether the solver's literals can all be true, starting from a reachable state. */
    Reply ask(int... question) {
        while (true) {
            Reply reply = solve(Integer.MAX_VALUE, question);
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
                needed.forEach(candidate -> candidate.status = Candidate.Status.PROVED);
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
                all.stream().filter(candidate -> !candidate.isLemma).map(candidate -> candidate.constraint).toList(),
                all.stream().filter(candidate -> candidate.isLemma).map(candidate -> candidate.constraint).toList(),
                conclusion);
    }

    /** Extends the set by all that its members rest on, until it meets one whose support is missing or has fallen. */
    private @Nullable Candidate firstUnsupported(Set<Candidate> needed) {
        for (Deque<Candidate> pending = new ArrayDeque<>(needed); !pending.isEmpty(); ) {
            Candidate candidate = pending.remove();
            List<Candidate> support = candidate.support;
            if (support == null || support.stream().anyMatch(other -> other.status == Candidate.Status.DROPPED)) {
                return candidate;
            }
            budget.spend(100 + 40L * support.size());
            support.stream().filter(other -> other.status != Candidate.Status.PROVED && needed.add(other)).forEach(pending::add);
        }
        return null;
    }

    private void justify(Candidate candidate) {
        assume(candidate);
        Reply reply = new Possible();
        if (candidate.kind != Candidate.Kind.GROUP && candidate.kind != Candidate.Kind.CONSTANT) {
            reply = solve(candidate.rank, Gates.not(candidate.literal));
        }
        candidate.isLemma = reply instanceof Refuted;
        if (!candidate.isLemma) {
            int kept = afterMove.computeIfAbsent(candidate, unused -> candidate.constraint.encode(sat, now.next()));
            reply = solve(Integer.MAX_VALUE, now.stepping(), Gates.not(kept));
        }
        if (reply instanceof Refuted refuted) {
            candidate.support = refuted.by();
            return;
        }
        drop(candidate);
        if (reply instanceof Possible) {
            followUp(List.of(now.state()), now.moves(1));
        }
    }

    /** A state that satisfies all guesses satisfies any inductive part of them, and so must every state after it. */
    private void followUp(List<long[]> start, int[] joint) {
        budget.spend(sampler.start(start) + sampler.step(joint, start));
        for (int quiet = 0; quiet < FOLLOW_UP_STEPS; quiet++) {
            quiet = dropRefuted(alive, sampler.lanes(), budget) ? quiet / 2 : quiet;
            budget.spend(sampler.step(start));
        }
    }

    /** Drops the candidates that some lane violates, and says whether there was one. */
    static boolean dropRefuted(List<Candidate> candidates, Lanes lanes, Budget budget) {
        long work = 0;
        for (Candidate candidate : candidates) {
            work += 20 + 5L * candidate.constraint.literals().length;
            if (candidate.status != Candidate.Status.PROVED && !candidate.constraint.holdsInAll(lanes)) {
                candidate.status = Candidate.Status.DROPPED;
            }
        }
        boolean any = candidates.removeIf(candidate -> candidate.status == Candidate.Status.DROPPED);
        budget.spend(work);
        return any;
    }

    /** Solves under the candidates below a rank, waking more of them for as long as that may help. */
    private Reply solve(int belowRank, int... question) {
        long allowed = QUICK_QUERY;
        while (true) {
            // Proved ones first, so that a refutation prefers them.
            List<Candidate> used = Stream.of(Candidate.Status.PROVED, Candidate.Status.ASSUMED)
                    .flatMap(status -> alive.stream().filter(candidate -> candidate.status == status && candidate.rank < belowRank))
                    .toList();
            budget.spend(20L * alive.size());
            Sat.Answer answer = sat.solve(allowed, IntStream.concat(Arrays.stream(question), used.stream().mapToInt(one -> one.literal)).toArray());
            if (answer == Sat.Answer.UNSATISFIABLE) {
                IntHashSet unexplained = sat.core();
                return new Refuted(used.stream().filter(candidate -> unexplained.remove(candidate.literal)).toList());
            }
            if (answer == Sat.Answer.SATISFIABLE && !wakeViolated(belowRank)) {
                return new Possible();
            }
            if (answer == Sat.Answer.UNKNOWN) {
                if (allowed == LONG_QUERY) {
                    return new TooHard();
                }
                allowed = LONG_QUERY;
                alive.stream().filter(candidate -> candidate.kind == Candidate.Kind.FUNCTION).forEach(this::assume);
            }
        }
    }

    /** Assumes the families of the earliest kind that the model's state violates, and says whether there was one. */
    private boolean wakeViolated(int belowRank) {
        budget.spend(sampler.start(List.of(now.state())) + 30L * alive.size());
        List<Candidate> violated = alive.stream()
                .filter(candidate -> candidate.status == Candidate.Status.DORMANT && candidate.rank < belowRank)
                .filter(candidate -> candidate.constraint.violations(sampler.lanes(), 0) != 0)
                .toList();
        Optional<Candidate.Kind> kind = violated.stream().map(candidate -> candidate.kind).min(Comparator.naturalOrder());
        Set<Integer> families = violated.stream()
                .filter(candidate -> candidate.kind == kind.orElseThrow())
                .map(candidate -> candidate.family)
                .distinct()
                .limit(MAX_WOKEN_FAMILIES)
                .collect(Collectors.toSet());
        alive.stream().filter(candidate -> families.contains(candidate.family)).forEach(this::assume);
        return kind.isPresent();
    }

    private void assume(Candidate candidate) {
        if (candidate.status == Candidate.Status.DORMANT) {
            candidate.literal = candidate.constraint.encode(sat, now);
            candidate.status = Candidate.Status.ASSUMED;
        }
    }
}
