package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.Verification;
import gdlanalyze.analyses.check.Verifier;
import gdlanalyze.analyses.check.explicit.Exploration;
import gdlanalyze.analyses.check.explicit.RuleSearch;
import gdlanalyze.analyses.check.explicit.Simulation;
import gdlanalyze.analyses.check.explicit.Simulator;
import gdlanalyze.analyses.check.inquiry.DeadRules;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.inquiry.Question;
import gdlanalyze.analyses.check.target.Signals;
import gdlanalyze.analyses.infer.decompose.Decomposer;
import gdlanalyze.analyses.infer.decompose.Decomposition;
import gdlanalyze.analyses.infer.decompose.Split;
import gdlanalyze.analyses.infer.structure.Heuristic;
import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.infer.structure.StructureAnalysis;
import gdlanalyze.analyses.infer.structure.Symmetries;
import gdlanalyze.analyses.infer.structure.SymmetrySearch;
import gdlanalyze.analyses.infer.types.Order;
import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.analyses.infer.types.SortInference;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.CircuitCompiler;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.TranslationCheck;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.play.LineReplay;
import gdlanalyze.analyses.play.Solution;
import gdlanalyze.analyses.play.Solver;
import gdlanalyze.analyses.transform.optimize.Optimized;
import gdlanalyze.analyses.transform.optimize.Optimizer;
import gdlanalyze.analyses.transform.optimize.Pass;
import gdlanalyze.analyses.transform.optimize.ProvedFacts;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.ground.Grounder;
import gdlanalyze.datalog.lang.Struct;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The results about one valid game. Each is computed once, when first needed, from a share of what is left of one budget. */
public final class AnalysisSession {
    private static final double GROUNDING_SHARE = 0.6;
    private static final long SIMULATION_WORK = 1_000_000_000;
    private static final long BRIEF_SIMULATION_WORK = 100_000_000;
    private static final long BRIEF_SIMULATION_PLAYS = 2048;
    // What works on the rules alone has a small allowance of its own, so that a game too large to ground still gets it.
    private static final long RULE_WORK = 400_000_000;
    private static final long STAGE_WORK = 1_000_000_000;
    private static final long OPTIMIZING_WORK = 4 * STAGE_WORK;

    private final Game game;
    private final Set<Section> plan;
    private final Settings settings;
    private final Context context;
    private final Budget budget;
    private final RuleMachine machine;
    private final Lazy<Optional<Diagnostic>> shownDoubt = new Lazy<>(this::audit);
    private final Lazy<Attempt<GroundGame>> ground = new Lazy<>(this::newGround);
    private final Lazy<Attempt<Circuit>> circuit = new Lazy<>(this::newCircuit);
    private final Lazy<Verification> verification = new Lazy<>(this::newVerification);
    private final Lazy<Attempt<Inquiry>> inquiry = new Lazy<>(this::newInquiry);
    private final Lazy<Attempt<Types>> types = new Lazy<>(this::newTypes);
    private final Lazy<List<Order>> orders = new Lazy<>(this::newOrders);
    private final Lazy<Attempt<Layout>> layout = new Lazy<>(this::newLayout);
    private final Lazy<Optional<Sorts>> sorts = new Lazy<>(this::newSorts);
    private final Lazy<Attempt<StructureAnalysis>> structureAnalysis = new Lazy<>(this::newStructureAnalysis);
    private final Lazy<Symmetries> symmetries = new Lazy<>(this::newSymmetries);
    private final Lazy<Attempt<Decomposer>> decomposer = new Lazy<>(this::newDecomposer);
    private final Lazy<Attempt<Split>> split = new Lazy<>(() -> decomposer.get().map(Decomposer::split));

    /** {@code plan} says what will be asked for, so that the budget can be shared out. */
    public AnalysisSession(Game game, Set<Section> plan, Settings settings, Context context, Budget budget) {
        this.game = game;
        this.plan = plan;
        this.settings = settings;
        this.context = context;
        this.budget = budget;
        this.machine = new RuleMachine(game, budget);
    }

    public Game game() {
        return game;
    }

    /** It is charged to all that is left of the budget. */
    public RuleMachine machine() {
        machine.charge(budget);
        return machine;
    }

    public Budget budget() {
        return budget;
    }

    public Attempt<GroundGame> ground() {
        return ground.get();
    }

    public Attempt<Circuit> circuit() {
        return circuit.get();
    }

    public Verification verification() {
        return verification.get();
    }

    public Attempt<Inquiry> inquiry() {
        return inquiry.get();
    }

    public Attempt<Types> types() {
        return types.get();
    }

    public Optional<Sorts> sorts() {
        return sorts.get();
    }

    public Attempt<Split> split() {
        return split.get();
    }

    /** Why the rules in GDL may not be the game that was written in another dialect. If there is a reason, nothing is proved. */
    public Optional<Diagnostic> doubt() {
        return shownDoubt()
                .or(() -> staysInTables()
                        ? Optional.empty()
                        : game.sheet().rules().stream()
                                .filter(rule -> rule.relation().equals(Keywords.NEXT)
                                        && game.sheet()
                                                .overflow()
                                                .equals(Optional.of(rule.head().arg(0))))
                                .findFirst()
                                .map(rule -> Check.LIMIT_EXCEEDED.warning(
                                        rule.span(),
                                        "play may need a number outside the tables that stand for this game's arithmetic, such as that on line "
                                                + rule.span().line())));
    }

    /** A {@link #doubt} that random play has met, so that even the figures of such play would be wrong. */
    Optional<Diagnostic> shownDoubt() {
        return shownDoubt.get();
    }

    private Optional<Diagnostic> audit() {
        return TranslationCheck.doubt(game, settings.seed(), ruleBudget());
    }

    private boolean staysInTables() {
        return game.sheet()
                .overflow()
                .map(marker -> types().result()
                                .filter(listed -> !listed.fluents().contains(marker))
                                .isPresent()
                        && isNeverAGoal(marker))
                .orElse(true);
    }

    /** In any state, since a missing row of a table may be just what keeps play from going on or from ending. */
    private boolean isNeverAGoal(Struct value) {
        List<GroundGame.Goal> goals = ground().result().orElseThrow().goals();
        int[] giving = IntStream.range(0, goals.size())
                .filter(goal -> goals.get(goal).value().equals(value))
                .toArray();
        return giving.length == 0
                || inquiry()
                        .map(asked -> {
                            Circuit compiled = asked.circuit();
                            int given = compiled.gates()
                                    .or(Arrays.stream(giving)
                                            .map(goal -> compiled.goals()[goal])
                                            .toArray());
                            return asked.decide(List.of(Question.ofState(given)), budget.share(0.5))
                                    .get(0)
                                    .isNever();
                        })
                        .result()
                        .orElse(false);
    }

    public Structure structure() {
        context.progress().accept("finding the structure");
        Attempt<StructureAnalysis> surveyed = structureAnalysis.get();
        return StructureAnalysis.survey(
                game,
                orders.get(),
                surveyed,
                found -> found.dynamics(types().result().orElseThrow(), symmetries, stage(0.6)),
                ruleBudget());
    }

    public Attempt<Decomposition> decomposition() {
        return split().map(found -> decomposer.get().result().orElseThrow().describe(found));
    }

    /**
     * Solves the game from the state after a play.
     *
     * @throws IllegalPlay if that is not a play of this game
     */
    public Attempt<Solution> solve(Play after) {
        Attempt<Set<Struct>> state = Attempt.of(() -> machine().statesOf(after).get(after.length()));
        Solver.Knowledge known = new Solver.Knowledge() {
            @Override
            public Optional<Split> split() {
                return split.get().result();
            }

            @Override
            public List<Heuristic> heuristics() {
                return AnalysisSession.this.heuristics();
            }

            @Override
            public Symmetries symmetries() {
                return symmetries.get();
            }
        };
        return state.flatMap(root -> circuit()
                        .map(compiled -> Solver.solve(
                                game,
                                Signals.bare(compiled, game),
                                compiled.pack(root),
                                known,
                                context,
                                plan.size() > 2 ? budget.share(1, STAGE_WORK) : budget)))
                .map(solution -> {
                    machine.charge(ruleBudget());
                    return new LineReplay(machine, after).confirm(solution);
                });
    }

    /** One for each player; none if the budget does not allow them. */
    public List<Heuristic> heuristics() {
        return structureAnalysis
                .get()
                .map(StructureAnalysis::heuristics)
                .result()
                .orElse(List.of());
    }

    public Symmetries symmetries() {
        return symmetries.get();
    }

    public Optimized optimize(Set<Pass> passes) {
        Optional<Inquiry> known = inquiry().result();
        context.progress().accept("optimising");
        ProvedFacts givens = known.map(asked -> {
                    DeadRules deadRules = new DeadRules(game, asked, budget.share(0.1, STAGE_WORK / 4));
                    return new ProvedFacts(
                            types().result(),
                            span -> deadRules.isDead(span, span),
                            layout.get().result().stream()
                                    .flatMap(found -> found.mutexes().stream())
                                    .filter(mutex -> mutex.evidence().isProved())
                                    .map(Layout.Mutex::family)
                                    .toList());
                })
                .orElse(ProvedFacts.NOTHING);
        long work = (long) (OPTIMIZING_WORK * settings.effort());
        // A game whose grounding used up the work has the most to gain, so only a clock is shared.
        return new Optimizer(machine(), passes, settings.seed())
                .run(
                        givens,
                        known,
                        settings.engine(),
                        budget.isTimed() ? budget.share(0.9, work) : Budget.ofWork(work));
    }

    public Attempt<Simulation> simulate() {
        boolean alone = plan.equals(Set.of(Section.SIMULATION));
        Optional<Circuit> compiled = circuit().result();
        context.progress().accept("simulating");
        RuleMachine byRules = compiled.isPresent() || !alone
                ? machine
                : Attempt.of(() -> new RuleMachine(
                                Optimizer.ordered(machine, settings.seed(), budget.share(0.2, RULE_WORK)), budget))
                        .result()
                        .orElse(machine);
        long work = (long) ((alone ? SIMULATION_WORK : BRIEF_SIMULATION_WORK) * settings.effort());
        Budget share = !alone ? budget.share(0.1, work) : budget.isTimed() ? budget.share(1) : budget.share(1, work);
        long plays = alone ? Long.MAX_VALUE : BRIEF_SIMULATION_PLAYS;
        return Attempt.of(() -> compiled.isPresent()
                ? Simulator.run(compiled.get(), settings.seed(), plays, share, context.workers())
                : Simulator.run(byRules, settings.seed(), plays, share));
    }

    /** For the lint rules. Only with all findings wanted does it have the types. */
    PlayContext behaviour() {
        Verification verified = verification();
        return new PlayContext(
                machine,
                verified,
                plan.contains(Section.FINDINGS) ? types().result() : Optional.empty(),
                inquiry().result(),
                settings.seed(),
                budget.share(plan.size() > 2 ? 0.4 : 1));
    }

    private boolean verifies() {
        return game.sheet().overflow().isPresent()
                || !Collections.disjoint(plan, Set.of(Section.PROPERTIES, Section.FINDINGS, Section.TYPES));
    }

    private Budget ruleBudget() {
        return budget.reserve((long) (RULE_WORK * Math.max(1, settings.effort())));
    }

    /** A share of the budget, but no more than a stage should need. */
    private Budget stage(double fraction) {
        return budget.share(fraction, (long) (STAGE_WORK
                * settings.effort()
                * (plan.size() <= 2 && !plan.isEmpty() && !plan.contains(Section.SOLUTION) ? 3 : 0.5)));
    }

    private Attempt<GroundGame> newGround() {
        context.progress().accept("grounding");
        double share =
                plan.equals(Set.of(Section.GROUNDING)) ? 1 : plan.isEmpty() ? GROUNDING_SHARE / 2 : GROUNDING_SHARE;
        Attempt<GroundGame> relaxed = Attempt.of(() -> Grounder.ground(game, settings.engine(), budget.share(share)));
        if (relaxed.result().isPresent()) {
            return relaxed;
        }
        // Grounding ignores "terminal", so a counter made of nested terms never stops there, though it does in play.
        Attempt<GroundGame> searched = Attempt.of(() -> RuleSearch.reachableFluents(machine, budget.share(0.25)))
                .map(fluents -> Grounder.groundWithin(fluents, game, settings.engine(), budget.share(0.5)));
        return searched.result().isPresent() ? searched : relaxed;
    }

    private Attempt<Circuit> newCircuit() {
        return ground().map(grounded -> CircuitCompiler.compile(grounded, budget.share(0.6)));
    }

    private Verification newVerification() {
        Attempt<Circuit> compiled = circuit();
        double share = plan.equals(Set.of(Section.PROPERTIES))
                ? 1
                : plan.equals(Set.of(Section.TYPES)) ? 0.9 : plan.equals(Set.of(Section.FINDINGS)) ? 0.7 : 0.55;
        Verifier verifier = new Verifier(machine(), context, budget.share(share));
        boolean tighten = !plan.equals(Set.of(Section.PROPERTIES))
                || game.sheet().overflow().isPresent();
        return (plan.contains(Section.PROPERTIES) ? verifier : verifier.forFindings()).verify(compiled, tighten);
    }

    private Attempt<Inquiry> newInquiry() {
        return circuit()
                .map(compiled -> new Inquiry(
                        game,
                        (verifies() ? verification().exploration() : Optional.<Exploration>empty())
                                .orElseGet(() -> Exploration.brief(
                                        Signals.bare(compiled, game),
                                        context,
                                        budget.share(
                                                0.15,
                                                plan.contains(Section.SOLUTION) ? STAGE_WORK / 100 : STAGE_WORK))),
                        settings.seed()));
    }

    private Attempt<Types> newTypes() {
        return ground().map(grounded ->
                Types.of(grounded, verifies() ? verification().occurrence() : Optional.empty()));
    }

    private List<Order> newOrders() {
        return Order.all(machine, ruleBudget());
    }

    private Attempt<Layout> newLayout() {
        return inquiry()
                .map(asked -> Layout.of(
                        asked,
                        types().result().orElseThrow(),
                        orders.get(),
                        machine,
                        plan.isEmpty() ? stage(0.1) : stage(0.55)));
    }

    private Optional<Sorts> newSorts() {
        Map<Slot, String> names = layout.get().result().map(Layout::axisNames).orElse(Map.of());
        return Attempt.of(() -> SortInference.infer(game, types().result(), orders.get(), names, ruleBudget()))
                .result();
    }

    private Attempt<StructureAnalysis> newStructureAnalysis() {
        return layout.get()
                .map(found -> new StructureAnalysis(inquiry().result().orElseThrow(), found, stage(0.1)));
    }

    private Symmetries newSymmetries() {
        return inquiry()
                .result()
                .flatMap(asked -> sorts().map(known ->
                        SymmetrySearch.find(asked, game, known, stage(plan.contains(Section.SOLUTION) ? 0.25 : 0.9))))
                .orElse(new Symmetries(List.of(), 1));
    }

    private Attempt<Decomposer> newDecomposer() {
        context.progress().accept("looking for sub-games");
        return inquiry()
                .map(asked -> new Decomposer(
                        asked,
                        plan.contains(Section.SOLUTION) ? budget.share(0.4, 3 * STAGE_WORK / 2) : budget.share(0.95)));
    }
}
