package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.explicit.Sampler;
import gdlanalyze.analyses.check.target.Signals;
import gdlanalyze.analyses.check.target.Target;
import gdlanalyze.analyses.kernel.Certificate;
import gdlanalyze.analyses.kernel.CertificateChecker;
import gdlanalyze.analyses.kernel.Constraint;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.sat.cases.Branch;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.gdl.Game;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides targets with the SAT solver. It belongs to one thread, and each run goes on where the last one stopped. */
public final class ProofSearch {
    private static final int MAX_INDUCTION_DEPTH = 4;
    // Questions that come in lists share a topic. Each target has its own, with a higher number.
    private static final int LISTED = 0;

    private final Signals signals;
    private final Circuit circuit;
    private final Set<Technique> allowed;
    private final CandidateInvariants pool;
    private final Sampler sampler;
    private final List<long[]> landmarks;
    private final BoundedModelChecker bounded;

    private final CertificateDescriber describer;
    private final Map<Target, Attack> attacks = new HashMap<>();
    private @Nullable LazyHoudini houdini;
    private @Nullable RankingTemplates termination;

    /** What a run found out about a target. */
    public sealed interface Decision {}

    /** The checker confirmed that no play shows the target. */
    public record Excluded(Technique technique, Argument argument) implements Decision {}

    /** A play seems to show the target. It is still to be replayed. */
    public record Found(Technique technique, Play play) implements Decision {}

    /** The work on one target. */
    private static final class Attack {
        final Deque<Technique> left = new ArrayDeque<>();

        @Nullable
        Candidate goal;

        @Nullable
        Ic3 ic3;

        @Nullable
        Certificate unchecked;

        List<Candidate> given = List.of();
        int inductionDepth = 2;
        int turns;

        @Nullable
        NeededFamilies topic;
    }

    /** Guesses invariants by up to {@code sampleSteps} of play from the {@code landmarks}, which are reachable states. */
    public ProofSearch(
            Game game,
            GuidedSimulation.Shared shared,
            List<long[]> landmarks,
            Set<Technique> allowed,
            int sampleSteps,
            long seed,
            Budget budget) {
        this.signals = shared.signals();
        this.circuit = signals.circuit();
        this.allowed = allowed;
        this.sampler = new Sampler(shared, seed);
        this.landmarks = landmarks;
        Vocabulary vocabulary = new Vocabulary(signals, budget);
        this.pool = new CandidateInvariants(game, circuit, vocabulary, sampler, landmarks, sampleSteps, budget);
        this.bounded = new BoundedModelChecker(circuit);

        this.describer = new CertificateDescriber(signals, vocabulary);
    }

    public boolean hasHadATurn(Target target) {
        return attack(target).turns > 0;
    }

    /** The technique that the next run on a target would use; none if all have been tried. */
    public Optional<Technique> next(Target target) {
        return Optional.ofNullable(attack(target).left.peek());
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
        CertificateChecker checker = houdini(budget).checker;
        attack.turns++;
        try {
            Optional<Decision> decision =
                    attack.unchecked != null ? Optional.empty() : apply(technique, target, attack, budget);
            Certificate certificate = attack.unchecked;
            if (certificate != null
                    && concerns(certificate.conclusion(), target)
                    && checker.accepts(certificate, budget)) {
                decision = Optional.of(new Excluded(technique, describer.tell(certificate)));
            }
            attack.unchecked = null;
            attack.left.remove();
            return decision;
        } catch (LimitReached limit) {
            if (attack.unchecked == null && !technique.isQuick()) {
                attack.left.add(attack.left.remove());
            }
            throw limit;
        }
    }

    /** The positions of the clauses that hold in every reachable state, by induction that the checker has confirmed. */
    public BitSet confirmed(List<int[]> clauses, Budget budget) {
        LazyHoudini known = houdini(budget);
        CertificateChecker checker = known.checker;
        Budget searching = budget.share(0.6);
        List<Candidate> goals = clauses.stream()
                .map(clause -> pool.claim(new Constraint.AtLeastOne(clause), Candidate.Kind.CLAUSE, LISTED))
                .toList();
        Attempt.run(() -> goals.forEach(goal -> known.establish(List.of(goal), searching)));
        List<Candidate> proved = goals.stream().filter(goal -> goal.isProved).toList();
        BitSet positions = new BitSet();
        if (checker.accepts(LazyHoudini.certificate(proved, new Certificate.Itself()), budget)) {
            IntStream.range(0, goals.size())
                    .filter(i -> checker.hasConfirmed(goals.get(i).constraint))
                    .forEach(positions::set);
        }
        return positions;
    }

    /**
     * Proves that literals are never true, as far as the budget allows. The checker has confirmed each result.
     *
     * @param inMoves those that are asked of a state together with a legal joint move, and not of a state alone
     */
    public Map<Integer, Argument> excluded(int[] literals, IntPredicate inMoves, Budget budget) {
        LazyHoudini known = houdini(budget);
        NeededFamilies topic = known.newTopic();
        Budget searching = budget.share(0.65);
        Map<Integer, List<Candidate>> supports = new LinkedHashMap<>();
        List<Integer> open =
                new ArrayList<>(IntStream.range(0, literals.length).boxed().toList());
        // The easy ones come first, so that a hard one cannot starve them. What a stopped proof has established is
        // kept.
        for (double round : new double[] {0.1, 0.5, 1}) {
            Budget share = searching.share(round);
            List<Integer> turn = List.copyOf(open);
            for (int i = 0; i < turn.size() && !share.isExhausted(); i++) {
                Integer index = turn.get(i);
                Budget part = share.share(Math.min(1, 1.5 / (turn.size() - i)));
                Attempt.run(() -> {
                    (inMoves.test(index) ? refute(inMove(literals[index]), topic, part) : refute(literals[index], part))
                            .ifPresent(support -> supports.put(index, support));
                    open.remove(index);
                });
                share.closeParts();
            }
        }
        Map<Integer, Argument> proofs = new LinkedHashMap<>();
        Attempt.run(() -> supports.forEach((index, support) -> {
            Certificate certificate = LazyHoudini.certificate(
                    support, inMoves.test(index) ? inMove(literals[index]) : new Certificate.Never(literals[index], 0));
            if (known.checker.accepts(certificate, budget)) {
                proofs.put(index, describer.tell(certificate));
            }
        }));
        return proofs;
    }

    private LazyHoudini houdini(Budget budget) {
        if (houdini == null) {
            pool.settle(budget);
            houdini = new LazyHoudini(circuit, pool, budget);
        }
        return houdini;
    }

    private static Certificate.NoMove inMove(int literal) {
        return new Certificate.NoMove(List.of(new int[] {literal, Aig.TRUE}));
    }

    private Optional<List<Candidate>> refute(int literal, Budget budget) {
        Candidate goal = goal(literal, LISTED);
        try {
            return Optional.of(List.of(goal)).filter(goals -> houdini(budget).establish(goals, budget));
        } catch (LimitReached unfinished) {
            // If this unproved goal stayed a candidate, the next proof would assume it, and then stall on it too.
            goal.drop();
            throw unfinished;
        }
    }

    private Optional<List<Candidate>> refute(Certificate.NoMove claim, NeededFamilies topic, Budget budget) {
        return houdini(budget).ask(claim.event(), topic, budget) instanceof SolverAnswer.Refuted refuted
                ? Optional.of(refuted.by())
                : Optional.empty();
    }

    private Candidate goal(int literal, int topic) {
        Candidate goal = pool.claim(new Constraint.AtLeastOne(Aig.not(literal)), Candidate.Kind.GOAL, topic);
        if (BitParallelEvaluator.inInitialState(circuit, literal).isTrue(literal, 0)) {
            goal.drop();
        }
        return goal;
    }

    private NeededFamilies topic(Attack attack, Budget budget) {
        attack.topic = attack.topic == null ? houdini(budget).newTopic() : attack.topic;
        return attack.topic;
    }

    private boolean concerns(Certificate.Conclusion conclusion, Target target) {
        return switch (target.kind()) {
            case LOOP -> conclusion instanceof Certificate.Ends;
            case GOAL_FALLS -> conclusion instanceof Certificate.NoMove;
            default ->
                conclusion instanceof Certificate.Never never
                        && Objects.equals(never.literal(), signals.literals().get(target));
        };
    }

    private Attack attack(Target target) {
        return attacks.computeIfAbsent(target, unused -> {
            Attack attack = new Attack();
            if (target.equals(Target.LOOP)) {
                attack.left.addAll(List.of(Technique.RANKING, Technique.BOUNDED));
            } else if (target.equals(Target.GOAL_FALLS)) {
                attack.left.add(Technique.INDUCTION);
            } else if (signals.literals().containsKey(target)) {
                attack.left.addAll(
                        List.of(Technique.INDUCTION, Technique.K_INDUCTION, Technique.IC3, Technique.BOUNDED));
            }
            attack.left.retainAll(allowed);
            return attack;
        });
    }

    /** Gives a play that it finds, and leaves a certificate in the attack. */
    private Optional<Decision> apply(Technique technique, Target target, Attack attack, Budget budget) {
        int literal = signals.literals().getOrDefault(target, Aig.FALSE);
        Optional<Play> play = Optional.empty();
        switch (technique) {
            case INDUCTION ->
                attack.unchecked = target.equals(Target.GOAL_FALLS)
                        ? neverFalls(attack, budget)
                        : induction(literal, attack, budget);
            case K_INDUCTION -> attack.unchecked = deepInduction(literal, attack, budget);
            case RANKING -> {
                termination = termination == null
                        ? new RankingTemplates(circuit, houdini(budget), sampler, landmarks)
                        : termination;
                attack.unchecked = termination.run(budget).orElse(null);
            }
            case IC3 -> play = strengthen(literal, attack, budget);
            case BOUNDED -> {
                while (play.isEmpty() && bounded.canDeepen(target)) {
                    play = target.equals(Target.LOOP)
                            ? bounded.deepenLoop(budget)
                            : bounded.deepen(target, literal, budget);
                }
            }
        }
        return play.map(found -> new Found(technique, found));
    }

    private @Nullable Certificate induction(int literal, Attack attack, Budget budget) {
        attack.goal = attack.goal == null ? goal(literal, LISTED + 1 + literal) : attack.goal;
        List<Candidate> goal = List.of(attack.goal);
        return houdini(budget).establish(goal, budget)
                ? LazyHoudini.certificate(goal, new Certificate.Never(literal, 0))
                : null;
    }

    private @Nullable Certificate neverFalls(Attack attack, Budget budget) {
        Certificate.NoMove noFall = new Certificate.NoMove(signals.fallingGoals());
        return refute(noFall, topic(attack, budget), budget)
                .map(support -> LazyHoudini.certificate(support, noFall))
                .orElse(null);
    }

    private @Nullable Certificate deepInduction(int literal, Attack attack, Budget budget) {
        LazyHoudini known = houdini(budget);
        for (; attack.inductionDepth <= MAX_INDUCTION_DEPTH; attack.inductionDepth++) {
            Certificate.Never never = new Certificate.Never(literal, attack.inductionDepth);
            SolverAnswer reply = known.ask(
                    List.of(Branch.whole(never.late(known.cases.now()))),
                    topic(attack, budget),
                    CegarLoop.Scope.ALL,
                    budget);
            if (!(reply instanceof SolverAnswer.Possible)) {
                return reply instanceof SolverAnswer.Refuted refuted
                        ? LazyHoudini.certificate(refuted.by(), never)
                        : null;
            }
        }
        return null;
    }

    private Optional<Play> strengthen(int literal, Attack attack, Budget budget) {
        if (attack.ic3 == null) {
            pool.alive(Candidate.Kind.GROUP)
                    .toList()
                    .forEach(group -> houdini(budget).establish(List.of(group), budget));
            attack.given = pool.alive().filter(candidate -> candidate.isProved).toList();
            attack.ic3 = new Ic3(
                    circuit,
                    literal,
                    attack.given.stream().map(one -> one.constraint).toList(),
                    pool.specimens::hasAll);
        }
        Ic3.Result result = attack.ic3.run(budget);
        if (result instanceof Ic3.Reached reached) {
            return Optional.of(circuit.play(reached.moves(), OptionalInt.empty()));
        }
        Certificate base = LazyHoudini.certificate(attack.given, new Certificate.Never(literal, 0));
        List<Constraint> all = Stream.concat(base.invariants().stream(), ((Ic3.Invariant) result).clauses().stream())
                .toList();
        attack.unchecked = new Certificate(all, base.lemmas(), base.conclusion());
        return Optional.empty();
    }
}
