package gdlanalyze.analyses.check.symbolic;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.cases.Branch;
import gdlanalyze.analyses.sat.cases.Branches;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Solvers;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Counterexample-guided abstraction refinement (CEGAR) over candidate invariants. To show that a formula is unsatisfiable,
 * it assumes few candidates at first, and adds those that the solver's models violate.
 */
final class CegarLoop {
    private static final long FIRST_QUERY = 6_000_000;
    private static final long LOOSE_QUERY = 20_000_000;
    private static final long QUICK_QUERY = 100_000_000;
    private static final long LONG_QUERY = 1_200_000_000;
    private static final int LOOSE_PATIENCE = 8;
    private static final int MAX_WOKEN_FAMILIES = 12;

    private final TimeFrame now;
    private final FormulaStore logic;
    private final CandidateInvariants pool;
    private final Solvers solvers;
    // The last refutation of each literal. A retry, after a budget ended or a candidate was dropped, starts from its
    // core.
    private final IntObjectHashMap<List<Candidate>> refuted = new IntObjectHashMap<>();
    private final IntHashSet tooLoose = new IntHashSet();
    private final IntHashSet tooWide = new IntHashSet();

    /** Which candidates may be assumed: those below a rank. Only kinds up to the last are woken, and "possible" says nothing of the others. Unless patient, it gives up soon. */
    record Scope(int belowRank, Candidate.Kind last, boolean patient) {
        static final Scope PLAIN = new Scope(Integer.MAX_VALUE, Candidate.Kind.PLAIN, true);
        static final Scope ALL = new Scope(Integer.MAX_VALUE, Candidate.Kind.GOAL, true);
    }

    CegarLoop(TimeFrame now, CandidateInvariants pool) {
        this.now = now;
        this.logic = now.logic();
        this.pool = pool;
        this.solvers = new Solvers(logic);
    }

    SolverAnswer refute(Branches branches, NeededFamilies topic, Scope scope, Budget budget) {
        List<SolverAnswer.Core> cores = new ArrayList<>();
        // Branches are alike, so after several that needed their moves to be legal, most are asked that way at once.
        int inVain = 0;
        for (Branch branch : branches.all()) {
            SolverAnswer reply = new Attack(branch, topic, scope, budget)
                    .run(inVain < LOOSE_PATIENCE || inVain % LOOSE_PATIENCE == 0);
            if (!(reply instanceof SolverAnswer.Refuted part)) {
                return reply;
            }
            cores.addAll(part.cores());
            inVain = part.cores().get(0).context() == 0 ? 0 : inVain + 1;
        }
        return new SolverAnswer.Refuted(branches.roles(), cores);
    }

    /** A refutation that needs no move to be legal, if there is a quick one. */
    Optional<SolverAnswer.Refuted> refuteLoosely(
            Branches branches, NeededFamilies topic, Candidate.Kind last, Budget budget) {
        List<Branch> loose = branches.all().stream().map(Branch::loosened).toList();
        return refute(new Branches(branches.roles(), loose), topic, new Scope(Integer.MAX_VALUE, last, false), budget)
                        instanceof SolverAnswer.Refuted found
                ? Optional.of(new SolverAnswer.Refuted(
                        found.roles(),
                        found.cores().stream()
                                .map(core -> new SolverAnswer.Core(core.place(), 0, core.by()))
                                .toList()))
                : Optional.empty();
    }

    /** The work on one branch. */
    private final class Attack {
        private final Branch branch;
        private final NeededFamilies topic;
        private final Scope scope;
        private final Budget budget;
        private final Set<Candidate> assumed = new LinkedHashSet<>();
        private int[] assumptions = {};

        Attack(Branch branch, NeededFamilies topic, Scope scope, Budget budget) {
            this.branch = branch;
            this.topic = topic;
            this.scope = scope;
            this.budget = budget;
        }

        SolverAnswer run(boolean loosely) {
            int loose = branch.loose();
            Optional<SolverAnswer> known =
                    recall(loose, 0).or(() -> tooLoose.contains(loose) ? recall(branch) : Optional.empty());
            if (known.isPresent()) {
                return known.get();
            }
            // A part can be the same question as the whole, and have no parts itself.
            List<Branch> parts =
                    tooLoose.contains(loose) && tooWide.contains(branch.legal().getAsInt())
                            ? branch.parts().get()
                            : List.of();
            if (!parts.isEmpty()) {
                return byParts(parts);
            }
            if (loosely && loose != Aig.TRUE) {
                assumeAbout(loose);
                if (solve(loose, false, branch.place().moves().length > 0 ? LOOSE_QUERY : FIRST_QUERY)
                        instanceof Solvers.Refuted) {
                    return answer(loose, 0);
                }
            }
            tooLoose.add(loose);
            // One of many moves is far cheaper to try, and shows which guesses all of them need.
            return branch.sample()
                    .map(one -> exactly(one.get()))
                    .filter(SolverAnswer.Possible.class::isInstance)
                    .orElseGet(() -> exactly(branch));
        }

        private SolverAnswer byParts(List<Branch> parts) {
            return refute(new Branches(new int[0], parts), topic, scope, budget);
        }

        private Optional<SolverAnswer> recall(Branch asked) {
            return recall(asked.legal().getAsInt(), 1)
                    .or(() -> recall(asked.exact().getAsInt(), 2));
        }

        private SolverAnswer exactly(Branch asked) {
            int question = asked.legal().getAsInt();
            int exact = asked.exact().getAsInt();
            long allowed = FIRST_QUERY;
            assumeAbout(question);
            while (true) {
                Solvers.Result result = solve(question, true, allowed);
                if (result instanceof Solvers.Refuted) {
                    return answer(question, question == exact ? 2 : 1);
                }
                if (result instanceof Solvers.Satisfied satisfied) {
                    long[] state = now.state(satisfied.model());
                    if (question != exact && pool.isTerminal(state, budget)) {
                        question = exact;
                        assumeAbout(question);
                    } else if (!assumeViolated(state)) {
                        return new SolverAnswer.Possible(state, asked.joint().apply(satisfied.model()));
                    }
                } else if (allowed == FIRST_QUERY) {
                    List<Branch> parts = asked.parts().get();
                    if (!parts.isEmpty()) {
                        tooWide.add(asked.legal().getAsInt());
                        return byParts(parts);
                    }
                    allowed = QUICK_QUERY;
                    // A decision diagram is small only if it knows which fluents exclude each other.
                    pool.exclusionsOf(logic.cone(question), now).forEach(group -> topic.add(group.family));
                    assumeAbout(question);
                } else if (allowed == LONG_QUERY || !scope.patient()) {
                    return new SolverAnswer.TooHard();
                } else {
                    allowed = LONG_QUERY;
                    question = exact;
                    assumeAbout(question);
                    // The solver gave up, so assume the costly candidates: they may state what it was failing to
                    // derive.
                    Stream.of(Candidate.Kind.FUNCTION, Candidate.Kind.BALANCE)
                            .filter(kind -> kind.compareTo(scope.last()) <= 0)
                            .flatMap(pool::alive)
                            .forEach(guess -> topic.add(guess.family));
                }
                assumeAbout(assumptions);
            }
        }

        private Optional<SolverAnswer> recall(int question, int context) {
            budget.spend(200);
            List<Candidate> known = refuted.get(question);
            return known != null && known.stream().allMatch(this::isAllowed)
                    ? Optional.of(answer(question, context))
                    : Optional.empty();
        }

        private SolverAnswer answer(int question, int context) {
            return new SolverAnswer.Refuted(
                    new int[0], List.of(new SolverAnswer.Core(branch.place(), context, refuted.get(question))));
        }

        private boolean isAllowed(Candidate candidate) {
            return candidate.isAlive() && candidate.rank < scope.belowRank();
        }

        private void assumeAbout(int... literals) {
            topic.about(logic.cone(literals)).stream().filter(this::isAllowed).forEach(assumed::add);
        }

        private Solvers.Result solve(int question, boolean wantModel, long maxWork) {
            assumed.removeIf(candidate -> !candidate.isAlive());
            // Those that are proved or plain come first, so that a refutation prefers them.
            List<Candidate> used = new ArrayList<>(assumed);
            used.sort(Candidate.PREFERENCE);
            assumptions = IntStream.concat(IntStream.of(question), used.stream().mapToInt(one -> one.literal(now)))
                    .toArray();
            budget.spend(3000 + 200L * used.size());
            Solvers.Result result = solvers.solve(assumptions, wantModel, maxWork, budget);
            if (result instanceof Solvers.Refuted found) {
                refuted.put(
                        question,
                        found.core().stream()
                                .filter(at -> at > 0)
                                .mapToObj(at -> used.get(at - 1))
                                .toList());
            }
            return result;
        }

        /** Assumes some guesses of the earliest kind that the state violates, and says whether there was one. */
        private boolean assumeViolated(long[] state) {
            List<Candidate> violated =
                    pool.violatedBy(state, scope.last(), one -> isAllowed(one) && !assumed.contains(one), budget);
            if (violated.stream().noneMatch(one -> topic.has(one.family))) {
                violated.stream()
                        .sorted(Candidate.URGENCY)
                        .map(one -> one.family)
                        .distinct()
                        .limit(violated.stream().anyMatch(one -> one.kind.wakesAlone()) ? 1 : MAX_WOKEN_FAMILIES)
                        .forEach(topic::add);
            }
            violated.stream().filter(one -> topic.has(one.family)).forEach(assumed::add);
            return !violated.isEmpty();
        }
    }
}
