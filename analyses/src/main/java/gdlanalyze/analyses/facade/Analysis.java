package gdlanalyze.analyses.facade;

import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.CircuitCompiler;
import gdlanalyze.analyses.explore.RuleSearch;
import gdlanalyze.analyses.explore.Simulation;
import gdlanalyze.analyses.explore.Simulator;
import gdlanalyze.analyses.lint.BrokenPlay;
import gdlanalyze.analyses.lint.Facts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Linter;
import gdlanalyze.analyses.machine.Play;
import gdlanalyze.analyses.machine.RuleMachine;
import gdlanalyze.analyses.query.Answerer;
import gdlanalyze.analyses.query.Query;
import gdlanalyze.analyses.query.QueryResult;
import gdlanalyze.analyses.query.Unstratified;
import gdlanalyze.analyses.reach.Signals;
import gdlanalyze.analyses.types.Types;
import gdlanalyze.analyses.verify.Property;
import gdlanalyze.analyses.verify.SafetyProblem;
import gdlanalyze.analyses.verify.Verification;
import gdlanalyze.analyses.verify.Verifier;
import gdlanalyze.analyses.work.Context;
import gdlanalyze.analyses.work.Lazy;
import gdlanalyze.analyses.work.Workers;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.ground.Grounder;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Answers questions about one game. It computes each result once, when first needed, and all under one budget. */
public final class Analysis {
    private static final double GROUNDING_SHARE = 0.6;
    private static final long SIMULATION_WORK = 1_000_000_000;
    private static final long BRIEF_SIMULATION_WORK = 100_000_000;
    private static final long BRIEF_SIMULATION_PLAYS = 2048;
    private static final long PLACING_WORK = 100_000_000;

    private final String path;
    private final String source;
    private final Settings settings;
    private final Context context;
    private final Budget budget;
    private final Loaded loaded;
    private final Lazy<RuleMachine> machine = new Lazy<>(this::newMachine);
    private final Lazy<Attempt<GroundGame>> ground = new Lazy<>(this::ground);
    private final Lazy<Attempt<Circuit>> circuit = new Lazy<>(this::compile);
    private final Lazy<Verification> verification = new Lazy<>(this::verify);
    private final Lazy<Attempt<Types>> types = new Lazy<>(this::inferTypes);
    private double groundingShare = GROUNDING_SHARE;
    private boolean wantsTypes;

    /** Reads and validates the game. Its budget starts now. */
    public Analysis(String path, String source, Settings settings, Workers workers, Consumer<String> progress) {
        this.path = path;
        this.source = source;
        this.settings = settings;
        this.context = new Context(settings.seed(), workers, progress);
        this.budget = settings.budget();
        this.loaded = Loaded.from(source);
    }

    /** The report with these sections. */
    public GameReport report(Set<Section> wanted) {
        Set<Section> sections = loaded.game().isPresent() ? wanted : Set.of();
        groundingShare = sections.equals(Set.of(Section.GROUNDING)) ? 1 : GROUNDING_SHARE;
        wantsTypes = sections.contains(Section.TYPES) || sections.contains(Section.FINDINGS);
        // Simulation comes first, because verification may use all the budget that is left.
        Optional<Attempt<Simulation>> simulation =
                when(sections, Section.SIMULATION, () -> simulate(sections.size() == 1));
        Optional<Verification> verified = when(sections, Section.PROPERTIES, verification);
        return new GameReport(
                path,
                source,
                roles(),
                findings(sections),
                when(sections, Section.GROUNDING, () -> ground.get().map(GameReport.Grounding::of)),
                verified.map(Verification::space),
                verified.map(Verification::claims).orElse(List.of()),
                when(sections, Section.TYPES, types),
                simulation,
                Optional.empty(),
                Optional.empty());
    }

    /**
     * The report with every state of one play.
     *
     * @throws gdlanalyze.analyses.machine.IllegalPlay if it is not a play of this game
     */
    public GameReport replay(Play play) {
        Optional<Attempt<GameReport.Replay>> replay = loaded.game()
                .map(game -> Attempt.of(() -> {
                    RuleMachine rules = machine.get();
                    return new GameReport.Replay(
                            play,
                            rules.statesOf(play).stream().map(rules::inspect).toList());
                }));
        return GameReport.brief(path, source, roles(), findings(Set.of()), replay, Optional.empty());
    }

    /**
     * The report with the answers to a query. Rules that are not stratified get their well-founded answers.
     *
     * @throws gdlanalyze.analyses.machine.IllegalPlay if the query's play is not one of this game
     */
    public GameReport query(Query query) {
        boolean answerable = loaded.problems().stream()
                .noneMatch(problem -> problem.isError() && problem.check() != Check.UNSTRATIFIED_NEGATION);
        Optional<Attempt<QueryResult>> result = loaded.program()
                .filter(program -> answerable)
                .map(program -> Attempt.of(() -> loaded.game().isPresent()
                        ? Answerer.answer(machine.get(), query)
                        : Unstratified.answer(program, query, settings.engine(), budget)));
        return GameReport.brief(path, source, roles(), findings(Set.of()), Optional.empty(), result);
    }

    /** A property of a valid game, as a problem for a hardware model checker. */
    public Attempt<SafetyProblem> safetyProblem(Property property) {
        return circuit.get()
                .map(compiled -> SafetyProblem.of(game(), Signals.of(compiled, machine.get()), property, budget));
    }

    private static <T> Optional<T> when(Set<Section> sections, Section section, Supplier<T> result) {
        return sections.contains(section) ? Optional.of(result.get()) : Optional.empty();
    }

    private List<Struct> roles() {
        return loaded.game().map(Game::roles).orElse(List.of());
    }

    private Game game() {
        return loaded.game().orElseThrow();
    }

    private List<Finding> findings(Set<Section> sections) {
        List<Finding> findings = new ArrayList<>();
        loaded.problems().forEach(problem -> findings.add(Finding.of(problem)));
        if (sections.contains(Section.FINDINGS) || sections.contains(Section.PROPERTIES)) {
            Verification verified = verification.get();
            // A small allowance of its own, so that a finding is still placed well when the budget is gone.
            machine.get().charge(Budget.ofWork(PLACING_WORK));
            findings.addAll(BrokenPlay.findings(machine.get(), verified));
        }
        if (sections.contains(Section.FINDINGS)) {
            findings.addAll(Linter.run(
                    new Facts(game(), ground.get().result(), types.get().result())));
        }
        findings.sort(Finding.ORDER);
        return List.copyOf(findings);
    }

    private RuleMachine newMachine() {
        return new RuleMachine(game(), budget);
    }

    private Attempt<GroundGame> ground() {
        context.progress().accept("grounding");
        Attempt<GroundGame> relaxed =
                Attempt.of(() -> Grounder.ground(game(), settings.engine(), budget.share(groundingShare)));
        if (relaxed.result().isPresent()) {
            return relaxed;
        }
        // Grounding ignores "terminal", so a counter made of nested terms never stops there, though it does in play.
        Attempt<GroundGame> searched = Attempt.of(() -> RuleSearch.reachableFluents(machine.get(), budget.share(0.25)))
                .map(fluents -> Grounder.groundWithin(fluents, game(), settings.engine(), budget.share(0.5)));
        return searched.result().isPresent() ? searched : relaxed;
    }

    private Attempt<Circuit> compile() {
        return ground.get().map(game -> CircuitCompiler.compile(game, budget.share(0.6)));
    }

    private Verification verify() {
        Attempt<Circuit> compiled = circuit.get();
        return new Verifier(machine.get(), context, budget).verify(compiled, wantsTypes);
    }

    private Attempt<Types> inferTypes() {
        return ground.get().map(game -> Types.of(game, verification.get().occurrence()));
    }

    private Attempt<Simulation> simulate(boolean alone) {
        Optional<Circuit> compiled = circuit.get().result();
        context.progress().accept("simulating");
        long work = (long) ((alone ? SIMULATION_WORK : BRIEF_SIMULATION_WORK) * settings.effort());
        Budget share = !alone ? budget.share(0.1, work) : budget.isTimed() ? budget.share(1) : budget.share(1, work);
        long plays = alone ? Long.MAX_VALUE : BRIEF_SIMULATION_PLAYS;
        return Attempt.of(() -> compiled.isPresent()
                ? Simulator.run(compiled.get(), settings.seed(), plays, share, context.workers())
                : Simulator.run(machine.get(), settings.seed(), plays, share));
    }
}
