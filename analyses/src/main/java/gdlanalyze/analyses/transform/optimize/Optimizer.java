package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.CircuitMachine;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.StateMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.Engine;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Ordering;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.Standard;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes an equivalent game that players run faster. Where the cost model sees no clear gain, the rules stay as they are. */
public final class Optimizer {
    private static final double LEAST_GAIN = 1.08;
    // A gain for one reasoner may cost another no more than this.
    private static final double LEAST_KEPT = 0.9;
    private static final long SLOW_MOVE = 3_000_000;

    private RuleMachine machine;
    private final Game game;
    private final Set<Pass> passes;
    private final Set<Reasoner> reasoners;
    private final long seed;
    private final List<Optimized.Change> changes = new ArrayList<>();

    public Optimizer(RuleMachine machine, Set<Pass> passes, Set<Reasoner> reasoners, long seed) {
        this.reasoners = EnumSet.copyOf(reasoners);
        this.machine = machine;
        this.game = machine.game();
        this.passes = passes;
        this.seed = seed;
    }

    public Optimized run(ProvedFacts givens, Attempt<Circuit> circuit, Engine engine, Context context, Budget budget) {
        List<SourceRule> original = Standard.rules(game);
        preferJoined(budget);
        StateMachine player =
                circuit.result().<StateMachine>map(CircuitMachine::new).orElse(machine);
        Scenes scenes = scenes(player, Share.SCENES.of(budget));
        List<SourceRule> tuned = improve(original, givens, scenes.tuning(), Share.IMPROVING.of(budget));
        Budget measuring = Share.MEASURING.of(budget);
        Map<Reasoner, Optimized.Gain> gains = new EnumMap<>(Reasoner.class);
        reasoners.forEach(one -> gains.put(
                one,
                gain(one, original, tuned, scenes.fresh(), measuring.share(1.0 / (reasoners.size() - gains.size())))));
        DoubleSummaryStatistics factors =
                gains.values().stream().mapToDouble(Optimized.Gain::factor).summaryStatistics();
        if (factors.getMax() >= LEAST_GAIN && factors.getMin() >= LEAST_KEPT) {
            Equivalence.Verdict verdict = Equivalence.check(
                    machine, circuit.map(Circuit::game), tuned, engine, context, Share.EQUIVALENCE.of(budget));
            if (!(verdict instanceof Equivalence.Tested tested) || tested.coversAMove()) {
                return new Optimized(tuned, changes.stream().distinct().toList(), gains, verdict);
            }
        }
        return new Optimized(
                original,
                List.of(),
                Map.of(),
                Equivalence.check(machine, circuit.map(Circuit::game), original, engine, context, budget));
    }

    /** Our own machine is as slow on badly ordered rules as any player. The order of conditions has no meaning, so it may use another. */
    private void preferJoined(Budget budget) {
        long least = firstMoveWork(machine, budget) / 2;
        if (least < SLOW_MOVE / 2) {
            return;
        }
        machine.charge(Share.FIRST_STATE.of(budget));
        List<Scene> start = Attempt.of(machine::initialState).result().stream()
                .map(state -> new Scene(state, List.of(), game.roles()))
                .toList();
        for (Plans.Plan plan : Plans.of(game.sheet().rules(), start, List.of(), Share.FIRST_PLANS.of(budget))) {
            Optional<RuleMachine> other = Loaded.of(plan.rules()).game().map(joined -> new RuleMachine(joined, budget));
            long work = other.map(player -> firstMoveWork(player, budget)).orElse(least);
            machine = work < least ? other.orElseThrow() : machine;
            least = Math.min(least, work);
        }
    }

    private static long firstMoveWork(RuleMachine player, Budget budget) {
        Budget share = Share.FIRST_MOVE.of(budget);
        player.charge(share);
        boolean ended = Attempt.run(() -> {
                    Set<Struct> state = player.initialState();
                    List<List<Struct>> legal = player.inspect(state).legal();
                    if (legal.stream().noneMatch(List::isEmpty)) {
                        player.next(
                                state, legal.stream().map(moves -> moves.get(0)).toList());
                    }
                })
                .isEmpty();
        return ended ? share.used() : Long.MAX_VALUE / 2;
    }

    /** The game with only its conditions reordered, for the rule-based machine to join them in. */
    public static Game ordered(RuleMachine machine, long seed, Budget budget) {
        Optimizer optimizer = new Optimizer(machine, Set.of(Pass.ORDER), Set.of(Reasoner.PROLOG), seed);
        return Loaded.of(optimizer.improve(
                        Standard.rules(machine.game()),
                        ProvedFacts.NOTHING,
                        optimizer
                                .scenes(machine, Share.ORDERING_SCENES.of(budget))
                                .tuning(),
                        budget))
                .game()
                .orElse(machine.game());
    }

    /** Simplifies rules that are to stand beside the game's own, and keeps those that {@code roots} depend on. */
    public static List<SourceRule> prune(
            RuleMachine machine, List<SourceRule> rules, Collection<Signature> roots, Budget budget) {
        return new Simplifier(
                        machine.game(),
                        new Tables(machine, budget),
                        ProvedFacts.NOTHING,
                        EnumSet.allOf(Pass.class),
                        new ArrayList<>())
                .run(rules, roots, Reasoner.PROLOG.mostFacts);
    }

    /** Scene by scene, so that a game too costly for all of them is still judged on some. */
    private static Optimized.Gain gain(
            Reasoner reasoner, List<SourceRule> before, List<SourceRule> after, List<Scene> scenes, Budget budget) {
        CostModel slow = reasoner.model(before, budget);
        CostModel fast = reasoner.model(after, budget);
        double[] costs = {1, 1};
        List<Scene> finished = new ArrayList<>();
        Attempt.run(() -> scenes.forEach(scene -> {
            long cheaper = fast.play(List.of(scene), Long.MAX_VALUE);
            costs[0] += slow.play(List.of(scene), reasoner.scale * PrologCostModel.affordable(budget) / 2);
            costs[1] += cheaper;
            if (!fast.hasGuessed() && !slow.hasGuessed()) {
                finished.add(scene);
            }
        }));
        return new Optimized.Gain(costs[0] / costs[1], !scenes.isEmpty() && finished.size() == scenes.size());
    }

    private List<SourceRule> improve(List<SourceRule> original, ProvedFacts givens, List<Scene> scenes, Budget budget) {
        Tables tables = new Tables(machine, Share.TABLES.of(budget));
        Simplifier simplifier = new Simplifier(game, tables, givens, passes, changes);
        List<SourceRule> rules = new Tuner(
                        machine,
                        simplifier.run(
                                original,
                                Keywords.ALL,
                                reasoners.stream()
                                        .mapToInt(one -> one.mostFacts)
                                        .min()
                                        .orElseThrow()),
                        scenes,
                        passes,
                        reasoners,
                        new Simplifier(game, tables, givens, passes, new ArrayList<>()),
                        changes)
                .run(budget.share(1));
        rules = passes.contains(Pass.PRUNE) ? simplifier.withoutUnused(rules, Keywords.ALL) : rules;
        rules = PlainRecursion.restore(
                rules,
                new FreshNames(Stream.concat(rules.stream(), game.sheet().rules().stream())
                        .toList()));
        return Standard.withKeywords(
                FreshNames.renumber(
                                rules,
                                Stream.concat(original.stream(), game.sheet().rules().stream())
                                        .toList())
                        .stream()
                        .map(rule -> rule.with(rule.head(), Ordering.bindersFirst(rule.body())))
                        .toList(),
                game);
    }

    private Scenes scenes(StateMachine player, Budget budget) {
        machine.charge(budget);
        return Scenes.of(player, game.roles(), seed, budget);
    }
}
