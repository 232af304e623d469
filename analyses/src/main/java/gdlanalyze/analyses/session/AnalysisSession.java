package gdlanalyze.analyses.session;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.check.CertificateWriter;
import gdlanalyze.analyses.check.Certifier;
import gdlanalyze.analyses.check.Occurrence;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Reachability;
import gdlanalyze.analyses.check.Subject;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.Verification;
import gdlanalyze.analyses.check.Verifier;
import gdlanalyze.analyses.check.certificate.Certificate;
import gdlanalyze.analyses.check.claim.ClaimChecker;
import gdlanalyze.analyses.check.claim.ClaimVerdict;
import gdlanalyze.analyses.check.explicit.Exploration;
import gdlanalyze.analyses.check.explicit.RuleSearch;
import gdlanalyze.analyses.check.explicit.Simulation;
import gdlanalyze.analyses.check.explicit.Simulator;
import gdlanalyze.analyses.check.inquiry.DeadRules;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.symbolic.Technique;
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
import gdlanalyze.analyses.model.work.Budgets.Reserve;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Budgets.Stage;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.play.LineReplay;
import gdlanalyze.analyses.play.Solution;
import gdlanalyze.analyses.play.Solver;
import gdlanalyze.analyses.transform.optimize.Optimized;
import gdlanalyze.analyses.transform.optimize.Optimizer;
import gdlanalyze.analyses.transform.optimize.Pass;
import gdlanalyze.analyses.transform.optimize.ProvedFacts;
import gdlanalyze.analyses.transform.optimize.Reasoner;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.ground.Grounder;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.lang.Struct;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The results about one valid game. Each is computed once, when first needed, as a {@link Stage} of the budget table. */
public final class AnalysisSession {
    private static final long BRIEF_SIMULATION_PLAYS = 2048;

    private final Game game;
    private final Set<Section> plan;
    private final Settings settings;
    private final Context context;
    private final Budget whole;
    private final Subject subject;
    private final Optional<Certifier> certifier;
    private final RuleMachine machine;
    private final TranslationAudit audit;
    private final Lazy<Attempt<GroundGame>> ground = new Lazy<>(this::newGround);
    private final Lazy<Attempt<Circuit>> circuit = new Lazy<>(this::newCircuit);
    private final Lazy<Verification> verification = new Lazy<>(this::newVerification);
    private final Lazy<Attempt<Inquiry>> inquiry = new Lazy<>(this::newInquiry);
    private final Lazy<Attempt<Inquiry>> ofStructure = new Lazy<>(this::inquiry);
    private final Lazy<Optional<Occurrence>> occurrence = new Lazy<>(this::newOccurrence);
    private final Lazy<Attempt<Types>> types = new Lazy<>(this::newTypes);
    private final Lazy<List<Order>> orders = new Lazy<>(this::newOrders);
    private final Lazy<Attempt<Layout>> layout = new Lazy<>(this::newLayout);
    private final Lazy<Optional<Sorts>> sorts = new Lazy<>(this::newSorts);
    private final Lazy<Attempt<StructureAnalysis>> structureAnalysis = new Lazy<>(this::newStructureAnalysis);
    private final Lazy<Symmetries> symmetries = new Lazy<>(this::newSymmetries);
    private final Lazy<Attempt<Decomposer>> decomposer = new Lazy<>(this::newDecomposer);
    private final Lazy<Attempt<Split>> split = new Lazy<>(() -> decomposer.get().map(Decomposer::split));

    /** {@code plan} says what will be asked for. {@code whole} has the time limit, if there is one, and can be cancelled. With a {@code certifier}, the verdicts are its own. */
    public AnalysisSession(
            Game game,
            Set<Section> plan,
            Settings settings,
            Context context,
            Budget whole,
            Optional<Certifier> certifier) {
        this.certifier = certifier;
        this.game = game;
        this.plan = plan;
        this.settings = settings;
        this.context = context;
        this.whole = whole;
        this.subject = new Subject(game, context);
        this.machine = new RuleMachine(game, budget(Stage.EVALUATION));
        this.audit = new TranslationAudit(this, settings.seed());
    }

    public Game game() {
        return game;
    }

    /** Each call gives it a fresh budget. */
    public RuleMachine machine() {
        machine.charge(budget(Stage.EVALUATION));
        return machine;
    }

    public Budget budget(Stage stage) {
        return stage.of(whole, settings.effort());
    }

    public Budget budget(Reserve reserve) {
        return reserve.of(whole, settings.effort());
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

    /** Each call gives a new overlay. */
    public Attempt<Inquiry> inquiry() {
        return inquiry.get().map(Inquiry::overlay);
    }

    /** The verdicts on a small budget, with all unknown if the translation is in {@link #doubt}. */
    List<PropertyVerdict> briefVerdicts() {
        return doubt().map(found -> PropertyVerdict.allUnknown(game, Stop.unsupported(found.message())))
                .orElseGet(() -> new Verifier(subject, machine())
                        .verify(circuit(), budget(Stage.CHANGED_VERDICTS), Verifier.Extras.NONE)
                        .verdicts());
    }

    /** Whether it is proved that no play reaches a target of one state. */
    boolean excludes(Target target) {
        return circuit()
                .map(compiled -> Signals.of(compiled, machine()))
                .map(signals -> new Reachability(
                                subject,
                                signals.circuit().overlay(),
                                new int[] {requireNonNull(signals.literals().get(target))},
                                EnumSet.allOf(Technique.class),
                                true)
                        .decide(budget(Stage.TRANSLATION))
                        .get(0))
                .result()
                .filter(Reachability.Excluded.class::isInstance)
                .isPresent();
    }

    /** Decides the claims of a spec, whose rules and atoms this game must have. A witness stands even if the translation is in doubt. */
    List<ClaimVerdict> decide(List<Claim> claims) {
        List<ClaimVerdict> verdicts = new ClaimChecker(subject, machine(), () -> budget(Reserve.PLAYING))
                .decide(claims, this::ground, () -> budget(Stage.CLAIMS));
        Lazy<Optional<Diagnostic>> doubt = new Lazy<>(this::doubt);
        return verdicts.stream()
                .map(one -> one.verdict() instanceof Verdict.Decided
                                && one.witness().isEmpty()
                                && doubt.get().isPresent()
                        ? new ClaimVerdict(
                                one.claim(),
                                new Verdict.Unknown(Stop.unsupported("nothing is proved, because "
                                        + doubt.get().orElseThrow().message())))
                        : one)
                .toList();
    }

    /** None if the game cannot be grounded. */
    List<Layout.Board> boards() {
        return layout.get().result().map(Layout::boards).orElse(List.of());
    }

    Certificate certificate() {
        Verification verified = verification();
        context.progress().accept("writing the certificate");
        return CertificateWriter.write(game, verified, context, budget(Stage.CERTIFICATE));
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
        return audit.doubt();
    }

    /** A {@link #doubt} that random play has met, so that even the figures of such play would be wrong. */
    Optional<Diagnostic> shownDoubt() {
        return audit.shownDoubt();
    }

    public Structure structure() {
        context.progress().accept("finding the structure");
        Attempt<StructureAnalysis> surveyed = structureAnalysis.get();
        return StructureAnalysis.survey(
                game,
                orders.get(),
                surveyed,
                found -> found.dynamics(types().result().orElseThrow(), symmetries, budget(Stage.DYNAMICS)),
                budget(Reserve.RULES));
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
                                budget(Stage.SOLVING))))
                .map(solution -> {
                    machine.charge(budget(Reserve.RULES));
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

    public Optimized optimize(Set<Pass> passes, Set<Reasoner> reasoners) {
        Optional<Inquiry> known = inquiry().result();
        context.progress().accept("optimising");
        ProvedFacts givens = known.map(asked -> {
                    DeadRules deadRules = new DeadRules(game, asked, budget(Stage.HINT));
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

        return new Optimizer(machine(), passes, reasoners, settings.seed())
                .run(givens, circuit(), settings.engine(), context, budget(Stage.OPTIMIZING));
    }

    public Attempt<Simulation> simulate() {
        boolean alone = plan.equals(Set.of(Section.SIMULATION));
        Optional<Circuit> compiled = circuit().result();
        context.progress().accept("simulating");
        RuleMachine byRules = compiled.isPresent() || !alone
                ? machine
                : Attempt.of(() ->
                                new RuleMachine(Optimizer.ordered(machine, settings.seed(), budget(Stage.HINT)), whole))
                        .result()
                        .orElse(machine);
        Budget share = budget(alone ? Stage.SIMULATION : Stage.BRIEF_SIMULATION);
        long plays = alone ? Long.MAX_VALUE : BRIEF_SIMULATION_PLAYS;
        return Attempt.of(() -> compiled.isPresent()
                ? Simulator.run(compiled.get(), settings.seed(), plays, share, context.workers())
                : Simulator.run(byRules, settings.seed(), plays, share));
    }

    /** For the lint rules. Only with all findings wanted does it have the types. */
    PlayContext behaviour() {
        boolean all = plan.contains(Section.FINDINGS);
        return new PlayContext(
                machine,
                all ? verification().with(occurrence.get()) : verification(),
                all ? types().result() : Optional.empty(),
                inquiry.get().result(),
                settings.seed(),
                budget(Stage.LINT));
    }

    private boolean verifies() {
        return game.sheet().overflow().isPresent()
                || !Collections.disjoint(plan, Set.of(Section.PROPERTIES, Section.FINDINGS, Section.TYPES));
    }

    /** A result that is reported gets its own stage. One that only helps another gets less. */
    private Budget budget(Section section, Stage reported, Stage helping) {
        return budget(plan.contains(section) ? reported : helping);
    }

    private Attempt<GroundGame> newGround() {
        context.progress().accept("grounding");
        Budget budget = budget(Stage.GROUNDING);
        Attempt<GroundGame> relaxed =
                Attempt.of(() -> Grounder.ground(game, settings.engine(), Share.RELAXED_GROUNDING.of(budget)));
        if (relaxed.result().isPresent()) {
            return relaxed;
        }
        // Grounding ignores "terminal", so a counter made of nested terms never stops there, though it does in play.
        Attempt<GroundGame> searched = Attempt.of(
                        () -> RuleSearch.reachableFluents(machine, Share.FLUENT_SEARCH.of(budget)))
                .map(fluents ->
                        Grounder.groundWithin(fluents, game, settings.engine(), Share.BOUNDED_GROUNDING.of(budget)));
        return searched.result().isPresent() ? searched : relaxed;
    }

    private Attempt<Circuit> newCircuit() {
        return ground().map(grounded -> CircuitCompiler.compile(grounded, budget(Stage.COMPILING)));
    }

    private Verification newVerification() {
        Attempt<Circuit> compiled = circuit();
        if (certifier.isPresent()) {
            return certifier.get().check(subject, machine(), compiled, budget(Stage.CERTIFYING));
        }
        return new Verifier(subject, machine())
                .verify(
                        compiled,
                        budget(Stage.VERDICTS),
                        new Verifier.Extras(
                                Optional.of(() -> budget(Stage.OVERTIME)),
                                plan.contains(Section.PROPERTIES)
                                        ? Optional.of(() -> budget(Stage.MONOTONICITY))
                                        : Optional.empty()));
    }

    private Optional<Occurrence> newOccurrence() {
        return verification()
                .occurrence()
                .map(met -> met.exact()
                        ? met
                        : inquiry()
                                .map(asked -> asked.tighten(met, budget(Stage.TYPES)))
                                .result()
                                .orElse(met));
    }

    private Attempt<Inquiry> newInquiry() {
        return circuit()
                .map(compiled -> new Inquiry(
                        subject,
                        (verifies() ? verification().exploration() : Optional.<Exploration>empty())
                                .orElseGet(() -> Exploration.brief(
                                        Signals.bare(compiled, game), context, budget(Stage.EXPLORATION)))));
    }

    private Attempt<Types> newTypes() {
        return ground().map(grounded -> Types.of(grounded, verifies() ? occurrence.get() : Optional.empty()));
    }

    private List<Order> newOrders() {
        return Order.all(machine, budget(Reserve.RULES));
    }

    private Attempt<Layout> newLayout() {
        return ofStructure
                .get()
                .map(asked -> Layout.of(
                        asked,
                        types().result().orElseThrow(),
                        orders.get(),
                        machine,
                        budget(
                                plan.contains(Section.STRUCTURE) || plan.contains(Section.TYPES)
                                        ? Stage.LAYOUT
                                        : Stage.HINT)));
    }

    private Optional<Sorts> newSorts() {
        Map<Slot, String> names = layout.get().result().map(Layout::axisNames).orElse(Map.of());
        return Attempt.of(() -> SortInference.infer(game, types().result(), orders.get(), names, budget(Reserve.RULES)))
                .result();
    }

    private Attempt<StructureAnalysis> newStructureAnalysis() {
        return layout.get()
                .map(found ->
                        new StructureAnalysis(ofStructure.get().result().orElseThrow(), found, budget(Stage.HINT)));
    }

    private Symmetries newSymmetries() {
        return inquiry()
                .result()
                .flatMap(asked -> sorts().map(known -> SymmetrySearch.find(
                        asked, game, known, budget(Section.STRUCTURE, Stage.SYMMETRIES, Stage.HINT))))
                .orElse(new Symmetries(List.of(), 1));
    }

    private Attempt<Decomposer> newDecomposer() {
        context.progress().accept("looking for sub-games");
        return inquiry()
                .map(asked ->
                        new Decomposer(asked, budget(Section.DECOMPOSITION, Stage.DECOMPOSITION, Stage.SUBGAME_HINT)));
    }
}
