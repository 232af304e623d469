package gdlanalyze.analyses.check.symbolic;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.explicit.Sampler;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.kernel.Kernel;
import gdlanalyze.analyses.kernel.Proof;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.sat.cases.Branch;
import gdlanalyze.analyses.sat.cases.Branches;
import gdlanalyze.analyses.sat.cases.Event;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.gdl.Game;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides targets with the SAT solver. It belongs to one thread, and each run goes on where the last one stopped. */
public final class ProofSearch {
    private static final int MAX_INDUCTION_DEPTH = 4;

    private final Setup setup;
    private final Signals signals;
    private final Circuit circuit;
    private final Kernel kernel;
    private final CandidateInvariants pool;
    private final Sampler sampler;
    private final BoundedModelChecker bounded;
    private final ProofDescriber describer;
    private final BitParallelEvaluator initial;
    private final Map<Target, Attack> attacks = new HashMap<>();
    private final Map<Integer, NeededFamilies> topics = new HashMap<>();
    private @Nullable LazyHoudini houdini;
    private @Nullable RankingTemplates termination;

    /** Invariants are guessed by up to {@code sampleSteps} of play from the {@code landmarks}, which are reachable states. */
    public record Setup(
            Game game,
            GuidedSimulation.Shared shared,
            List<long[]> landmarks,
            ProvedInvariants proved,
            Set<Technique> allowed,
            int sampleSteps,
            long seed) {}

    /** What a run found out about a target. */
    public sealed interface Decision {}

    /** The kernel has accepted a proof that no play shows the target. The proof may use those accepted before it. */
    public record Excluded(Technique technique, Supplier<Argument> argument, Proof proof) implements Decision {}

    /** A play seems to show the target. It is still to be replayed. */
    public record Found(Technique technique, Play play) implements Decision {}

    /** A proof that the kernel has not finished checking, with the candidates that are new to it. */
    private record Submitted(ProofDraft draft, List<Candidate> fresh, Proof proof, Predicate<Budget> check) {}

    /** The work on one target. */
    private static final class Attack {
        final Deque<Technique> left = new ArrayDeque<>();

        @Nullable
        Candidate goal;

        @Nullable
        Ic3 ic3;

        @Nullable
        Submitted submitted;

        List<Candidate> given = List.of();
        int inductionDepth = 2;
        int turns;
    }

    public ProofSearch(Setup setup, Budget budget) {
        this.setup = setup;
        this.signals = setup.shared().signals();
        this.circuit = signals.circuit();
        this.kernel = setup.proved().kernelFor(circuit);
        this.sampler = new Sampler(setup.shared(), setup.seed());
        Vocabulary vocabulary = new Vocabulary(signals, budget);
        this.pool = new CandidateInvariants(
                setup.game(),
                circuit,
                vocabulary,
                sampler,
                setup.landmarks(),
                setup.sampleSteps(),
                candidate -> setup.proved().recall(candidate, kernel),
                budget);
        this.bounded = new BoundedModelChecker(circuit, circuit.initialState());
        this.describer = new ProofDescriber(vocabulary, setup.game().sheet().spelling());
        this.initial = BitParallelEvaluator.inInitialState(circuit, signals.stateOutputs());
    }

    /** Does the work that all targets share, so that the first of them is not charged for it. */
    public void prepare(Budget budget) {
        houdini(budget);
    }

    public boolean hasHadATurn(Target target) {
        return attack(target).turns > 0;
    }

    /** The technique that the next run on a target would use; none if all have been tried. */
    public Optional<Technique> next(Target target) {
        return Optional.ofNullable(attack(target).left.peek());
    }

    /** A state that shows the target, and violates no guessed invariant, if induction has met one. It may not be reachable. */
    public Optional<long[]> badState(Target target) {
        return Optional.ofNullable(attack(target).goal).flatMap(goal -> goal.violation);
    }

    /** No play of this many moves or fewer shows the target; -1 if that is not known of any. */
    public int checkedDepth(Target target) {
        Ic3 ic3 = attack(target).ic3;
        return Math.max(bounded.depth(target), ic3 == null ? -1 : ic3.depth());
    }

    /**
     * Applies the next technique to a target. Slow ones that a budget stops go to the back of the queue.
     *
     * @throws LimitReached if the budget ends first
     */
    public Optional<Decision> run(Target target, Budget budget) {
        Attack attack = attack(target);
        Technique technique = attack.left.element();
        Obligation obligation = signals.obligation(target).orElseThrow();
        attack.turns++;
        try {
            budget.spend(20_000);
            Optional<Decision> decision = attack.submitted != null
                    ? Optional.empty()
                    : apply(technique, target, obligation, budget).map(play -> new Found(technique, play));
            Submitted submitted = attack.submitted;
            if (submitted != null
                    && obligation.isConcludedBy(submitted.proof().conclusion())
                    && submitted.check().test(budget)) {
                decision = Optional.of(accept(technique, submitted));
            }
            attack.submitted = null;
            attack.left.remove();
            return decision;
        } catch (LimitReached limit) {
            if (attack.submitted == null && !technique.isQuick()) {
                attack.left.add(attack.left.remove());
            }
            throw limit;
        }
    }

    private Excluded accept(Technique technique, Submitted submitted) {
        submitted.fresh().forEach(setup.proved()::add);
        Optional<BigInteger> bound = submitted.proof().conclusion() instanceof Proof.Ends ends
                ? Optional.of(kernel.maxMoves(ends))
                : Optional.empty();
        ProofDraft draft = submitted.draft();
        return new Excluded(technique, () -> describer.tell(draft, bound), submitted.proof());
    }

    private void submit(Target target, ProofDraft draft, Budget budget) {
        List<Candidate> fresh = draft.closure(candidate -> !kernel.hasProved(candidate.id));
        Proof proof = new ProofWriter(houdini(budget).cases.turnFluents(), setup.proved()).write(draft, fresh);
        attack(target).submitted = new Submitted(draft, fresh, proof, kernel.check(proof));
    }

    private LazyHoudini houdini(Budget budget) {
        if (houdini == null) {
            pool.settle(budget);
            houdini = new LazyHoudini(circuit, pool, budget);
        }
        return houdini;
    }

    /** Questions that come in a list are alike, and share a topic. */
    private int topicNumber(Target target) {
        return target.kind() == Target.Kind.PROBE
                ? 0
                : 1 + target.kind().ordinal() + Target.Kind.values().length * (target.role() + 1);
    }

    private NeededFamilies topic(Target target, Budget budget) {
        return topics.computeIfAbsent(
                topicNumber(target), unused -> houdini(budget).newTopic());
    }

    private Attack attack(Target target) {
        return attacks.computeIfAbsent(target, unused -> {
            Attack attack = new Attack();
            signals.obligation(target)
                    .ifPresent(obligation -> Stream.of(Technique.values())
                            .filter(technique -> technique.suits(obligation)
                                    && setup.allowed().contains(technique))
                            .forEach(attack.left::add));
            return attack;
        });
    }

    /** Gives a play that it finds, and submits a proof. */
    private Optional<Play> apply(Technique technique, Target target, Obligation obligation, Budget budget) {
        Consumer<ProofDraft> submit = draft -> submit(target, draft, budget);
        Optional<Play> play = Optional.empty();
        switch (technique) {
            case INDUCTION -> induction(target, obligation, budget).ifPresent(submit);
            case K_INDUCTION ->
                deepInduction(target, ((Obligation.Never) obligation).literal(), budget)
                        .ifPresent(submit);
            case RANKING -> {
                termination = termination == null
                        ? new RankingTemplates(circuit, houdini(budget), sampler, setup.landmarks())
                        : termination;
                termination.run(budget).ifPresent(submit);
            }
            case IC3 -> play = strengthen(target, (Obligation.Never) obligation, budget);
            case BOUNDED -> {
                while (play.isEmpty() && bounded.canDeepen(target)) {
                    play = obligation instanceof Obligation.Never never
                            ? bounded.deepen(target, never, budget)
                            : bounded.deepenLoop(budget);
                }
            }
        }
        return play;
    }

    private Optional<ProofDraft> induction(Target target, Obligation obligation, Budget budget) {
        if (obligation instanceof Obligation.Never never) {
            return never.inMove()
                    ? induction(target, never.ofMoves(), budget)
                    : induction(target, never.literal(), budget);
        }
        List<int[]> pairs = ((Obligation.NoChange) obligation).pairs();
        Event change = new Event(
                pairs.stream().flatMapToInt(Arrays::stream).toArray(),
                step -> step.logic()
                        .or(pairs.stream()
                                .mapToInt(pair -> step.logic().and(step.before(pair[0]), step.after(pair[1])))
                                .toArray()));
        return houdini(budget).ask(change, topic(target, budget), budget) instanceof SolverAnswer.Refuted refuted
                ? Optional.of(new ProofDraft.NoMove(pairs, refuted))
                : Optional.empty();
    }

    private Optional<ProofDraft> induction(Target target, int literal, Budget budget) {
        if (initial.isTrue(literal, 0)) {
            return Optional.empty();
        }
        LazyHoudini known = houdini(budget);
        Attack attack = attack(target);
        Candidate goal = attack.goal == null
                ? pool.claim(new Constraint.AtLeastOne(Aig.not(literal)), topicNumber(target))
                : attack.goal;
        attack.goal = goal;
        try {
            return known.establish(List.of(goal), budget)
                    ? Optional.of(new ProofDraft.Never(literal, 0, List.of(goal)))
                    : Optional.empty();
        } catch (LimitReached unfinished) {
            // If an unproved goal of a list stayed a candidate, the next proof would assume it, and then stall on it
            // too.
            if (target.kind() == Target.Kind.PROBE && !goal.isProved) {
                goal.drop();
                attack.goal = null;
            }
            throw unfinished;
        }
    }

    private Optional<ProofDraft> deepInduction(Target target, int literal, Budget budget) {
        LazyHoudini known = houdini(budget);
        TimeFrame now = known.cases.now();
        for (Attack attack = attack(target); attack.inductionDepth <= MAX_INDUCTION_DEPTH; attack.inductionDepth++) {
            int depth = attack.inductionDepth;
            IntArrayList late = IntArrayList.from(now.steps(depth));
            IntStream.rangeClosed(0, depth)
                    .forEach(step -> late.add(now.after(step).literal(step == depth ? literal : Aig.not(literal))));
            SolverAnswer reply = known.ask(
                    Branches.whole(now.logic().and(late.toArray())),
                    topic(target, budget),
                    CegarLoop.Scope.ALL,
                    budget);
            if (!(reply instanceof SolverAnswer.Possible)) {
                return reply instanceof SolverAnswer.Refuted refuted
                        ? Optional.of(new ProofDraft.Never(literal, depth, refuted.by()))
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private Optional<Play> strengthen(Target target, Obligation.Never never, Budget budget) {
        Attack attack = attack(target);
        LazyHoudini known = houdini(budget);
        if (attack.ic3 == null) {
            pool.alive(Candidate.Kind.GROUP).toList().forEach(group -> known.establish(List.of(group), budget));
            attack.given = pool.alive().filter(candidate -> candidate.isProved).toList();
            attack.ic3 = new Ic3(
                    circuit,
                    never,
                    attack.given.stream().map(one -> one.constraint).toList(),
                    pool.specimens::hasAll);
        }
        Ic3.Result result = attack.ic3.run(budget);
        if (result instanceof Ic3.Reached reached) {
            return Optional.of(circuit.play(reached.moves(), OptionalInt.empty()));
        }
        List<Candidate> clauses =
                ((Ic3.Invariant) result).clauses().stream().map(pool::learned).toList();
        List<Candidate> all =
                Stream.concat(attack.given.stream(), clauses.stream()).toList();
        // IC3 keeps no cores. A case with no hint is refuted by all that the kernel has.
        SolverAnswer.Refuted unhinted = new SolverAnswer.Refuted(new int[0], List.of());
        clauses.forEach(clause -> clause.support = new Support.Inductive(List.of(), unhinted));
        submit(
                target,
                never.inMove()
                        ? new ProofDraft.NoMove(
                                never.ofMoves().pairs(),
                                new SolverAnswer.Refuted(
                                        new int[0], List.of(new SolverAnswer.Core(new Branch.Place(-1), 2, all))))
                        : new ProofDraft.Never(never.literal(), 0, all),
                budget);
        return Optional.empty();
    }
}
