package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.Certifier;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verification;
import gdlanalyze.analyses.check.certificate.Certificate;
import gdlanalyze.analyses.check.explicit.Simulation;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.engine.Linter;
import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.spec.Spec;
import gdlanalyze.datalog.gdl.spec.SpecReader;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reads one game, and puts reports on it together. */
public final class Analysis {

    private final String path;
    private final String source;
    private final Settings settings;
    private final Context context;
    private final Budget clock;
    private final Loaded loaded;
    private final Optional<SpecFile> spec;

    /** Reads and validates the game. A time limit starts now. */
    public Analysis(String path, String source, Settings settings, Workers workers, Consumer<String> progress) {
        this.spec = Optional.empty();
        this.path = path;
        this.source = source;
        this.settings = settings;
        this.context = new Context(settings.seed(), workers, progress);
        this.clock = settings.budget();
        this.loaded = read(source, settings, clock);
    }

    private Analysis(Analysis other, String source, Budget clock, Loaded loaded, Optional<SpecFile> spec) {
        this.path = other.path;
        this.source = source;
        this.settings = other.settings;
        this.context = other.context;
        this.clock = clock;
        this.loaded = loaded;
        this.spec = spec;
    }

    private static Loaded read(String source, Settings settings, Budget clock) {
        Attempt<Loaded> read = Attempt.of(() -> Loaded.from(source, settings.dialect(), clock));
        return read.result()
                .orElseGet(() -> Loaded.tooLarge(read.failure().orElseThrow().reason()));
    }

    /** The same analysis, within a part of its budget. */
    Analysis under(Budget part) {
        return new Analysis(this, source, part, loaded, spec);
    }

    /** The same for an edited text, with the same spec. */
    Analysis edited(String text, Budget part) {
        return new Analysis(this, text, part, read(text, settings, part), spec);
    }

    /** An analysis of another game under the same settings, with a time limit of its own. */
    public Analysis other(String otherPath, String otherSource) {
        return new Analysis(otherPath, otherSource, settings, context.workers(), context.progress());
    }

    /** The same game, with its time limit started again. */
    public Analysis afresh() {
        return other(path, source);
    }

    /** The same game, under another time limit that starts now. */
    Analysis within(Duration limit) {
        return new Analysis(path, source, settings.withTimeLimit(limit), context.workers(), context.progress());
    }

    /** The same analysis, whose reports cover a spec too. */
    public Analysis with(Optional<SpecFile> file) {
        return new Analysis(this, source, clock, loaded, file);
    }

    /** The same analysis, of the game as it was read together with a goal. */
    Analysis with(Loaded extended) {
        return new Analysis(this, source, clock, extended, spec);
    }

    String path() {
        return path;
    }

    String source() {
        return source;
    }

    Settings settings() {
        return settings;
    }

    Context context() {
        return context;
    }

    Optional<SpecFile> spec() {
        return spec;
    }

    Budget clock() {
        return clock;
    }

    public Loaded loaded() {
        return loaded;
    }

    /** Stops all work on this game soon, from any thread. What was not decided is reported as unknown. */
    public void cancel() {
        clock.cancel();
    }

    /** The results about a valid game, of which these sections will be asked for. */
    public AnalysisSession session(Set<Section> plan) {
        return session(loaded.game().orElseThrow(), plan);
    }

    /** The same for a game that was derived from this one. */
    AnalysisSession session(Game game, Set<Section> plan) {
        return session(game, plan, clock);
    }

    /** Under a part of the time limit. */
    AnalysisSession session(Game game, Set<Section> plan, Budget whole) {
        return new AnalysisSession(game, plan, settings, context, whole, Optional.empty());
    }

    /** Like {@link #report(Set)} for the properties. It hands on their certificate, unless the game is not valid. */
    public GameReport verify(Set<Section> wanted, Consumer<Certificate> certificate) {
        Lazy<AnalysisSession> session = new Lazy<>(() -> session(Set.of(Section.PROPERTIES)));
        GameReport report = report(wanted, Play.of(List.of()), session);
        loaded.game().ifPresent(game -> certificate.accept(session.get().certificate()));
        return report;
    }

    /**
     * The report with the verdicts that a certificate bears out.
     *
     * @throws Refusal if it is for another game, or wrong, or if a limit leaves part of it unchecked
     */
    public GameReport certify(Certifier certifier) {
        Optional<AnalysisSession> checked = loaded.game().map(game -> {
            certifier.requireFor(game);
            try {
                AnalysisSession session = new AnalysisSession(
                        game, Set.of(Section.PROPERTIES), settings, context, clock, Optional.of(certifier));
                session.verification();
                return session;
            } catch (LimitReached limit) {
                throw new Refusal("it could not be checked, because " + limit.stop()
                        + (limit.stop().isOfBudget() ? "; give a higher --effort or --time-limit" : ""));
            }
        });
        return report(Set.of(Section.PROPERTIES), Play.of(List.of()), checked::orElseThrow);
    }

    /** See {@link AnalysisSession#doubt}. */
    public Optional<String> doubt() {
        Attempt<Optional<String>> doubt =
                Attempt.of(() -> session(Set.of(Section.TYPES)).doubt().map(Diagnostic::message));
        return doubt.result()
                .orElseGet(() -> doubt.failure().map(limit -> "checking its translation stopped because " + limit));
    }

    /** The report with these sections. */
    public GameReport report(Set<Section> wanted) {
        return report(wanted, Play.of(List.of()));
    }

    /** Like {@link #report(Set)}. {@code early} gets the report before its causes are sought, which can take longer than all else. */
    public GameReport reportInStages(Set<Section> wanted, Consumer<GameReport> early) {
        Lazy<AnalysisSession> session = new Lazy<>(() -> session(plan(wanted)));
        GameReport found = illustrated(withoutCauses(wanted, session), wanted, session);
        early.accept(found);
        return new CauseAnalysis(this).explain(found, wanted);
    }

    /** Like {@link #report(Set)}, with the solution for the state after a play.
     *
     * @throws IllegalPlay if that is not a play of this game
     */
    public GameReport report(Set<Section> wanted, Play after) {
        return report(wanted, after, new Lazy<>(() -> session(plan(wanted))));
    }

    private GameReport report(Set<Section> wanted, Play after, Supplier<AnalysisSession> session) {
        return illustrated(
                new CauseAnalysis(this).explain(withoutCauses(wanted, after, session), wanted), wanted, session);
    }

    GameReport withoutCauses(Set<Section> wanted, Lazy<AnalysisSession> session) {
        return withoutCauses(wanted, Play.of(List.of()), session);
    }

    private GameReport withoutCauses(Set<Section> wanted, Play after, Supplier<AnalysisSession> session) {
        // The spec comes first, because under a time limit the game's own verdicts may use all that is left.
        Optional<SpecAnalysis.Checked> checked =
                spec.filter(file -> loaded.game().isPresent()).map(file -> check(file, wanted));
        GameReport report = ofGame(wanted, after, session);
        return checked.map(found -> found.addTo(report)).orElse(report);
    }

    private SpecAnalysis.Checked check(SpecFile file, Set<Section> wanted) {
        Budget share = Share.SPEC.of(clock);
        Attempt<Spec> read = Attempt.of(() -> reader().spec(file.source()));
        return read.result()
                .map(found -> new SpecAnalysis(this, found, share)
                        .check(
                                file.path(),
                                wanted.contains(Section.FINDINGS) || wanted.contains(Section.PROPERTIES),
                                false))
                .orElseGet(() -> SpecAnalysis.Checked.unread(
                        file, SpecReader.linesBefore(source), read.failure().orElseThrow()));
    }

    SpecReader reader() {
        return new SpecReader(source, loaded.sheet(), settings.dialect(), clock);
    }

    private GameReport ofGame(Set<Section> wanted, Play after, Supplier<AnalysisSession> session) {
        Linter linter = new Linter(loaded, source, clock);
        if (wanted.contains(Section.FINDINGS) || wanted.contains(Section.TEXT_FINDINGS)) {
            linter.checkText();
        }
        Set<Section> plan = plan(wanted);
        boolean judges = plan.contains(Section.FINDINGS) || plan.contains(Section.PROPERTIES);
        if (loaded.game().isEmpty() || plan.isEmpty()) {
            GameReport report = brief(linter);
            return judges || wanted.contains(Section.TEXT_FINDINGS)
                    ? report.withStanding(Standing.withoutPlay(loaded, judges, linter.unfinished()))
                    : report;
        }
        Attempt<GameReport> studied = Attempt.of(() -> report(session.get(), wanted, plan, after, linter));
        return studied.result().orElseGet(() -> stopped(studied.failure().orElseThrow(), plan, linter));
    }

    /** The sections that need a session. */
    private static Set<Section> plan(Set<Section> wanted) {
        return wanted.stream()
                .filter(section -> section != Section.TEXT_FINDINGS && section != Section.ILLUSTRATIONS)
                .collect(Collectors.toSet());
    }

    /** For a limit that leaves no result at all, such as a fact too large to be stored. */
    private GameReport stopped(Stop limit, Set<Section> plan, Linter linter) {
        Stop reason = limit.after("the analysis stopped because");
        linter.add(Check.LIMIT_EXCEEDED.warning(Span.START, reason.reason()));
        if (plan.contains(Section.FINDINGS)) {
            linter.skipPlay();
        }
        List<PropertyVerdict> verdicts =
                PropertyVerdict.allUnknown(loaded.game().orElseThrow(), reason);
        boolean verifies = plan.contains(Section.PROPERTIES);

        return new GameReport(
                path,
                source,
                loaded.sheet().spelling(),
                roles(),
                linter.findings(),
                verifies || plan.contains(Section.FINDINGS)
                        ? Optional.of(Standing.of(verdicts, verifies, linter.unfinished()))
                        : Optional.empty(),
                when(plan, Section.GROUNDING, () -> new Attempt.Stopped<>(limit)),
                when(plan, Section.PROPERTIES, () -> StateSpace.unexplored(limit)),
                verifies ? verdicts : List.of(),
                when(plan, Section.TYPES, () -> new Attempt.Stopped<>(limit)),
                when(plan, Section.SIMULATION, () -> new Attempt.Stopped<>(limit)),
                GameReport.Insights.NONE,
                GameReport.Asked.NONE);
    }

    private GameReport report(
            AnalysisSession session, Set<Section> wanted, Set<Section> plan, Play after, Linter linter) {
        boolean judges = plan.contains(Section.FINDINGS) || plan.contains(Section.PROPERTIES);
        Optional<Diagnostic> shown = plan.equals(Set.of(Section.GROUNDING)) ? Optional.empty() : session.shownDoubt();
        // Simulation comes first, because verification may use all the budget that is left.
        Optional<Attempt<Simulation>> simulation = when(
                plan,
                Section.SIMULATION,
                () -> shown.isPresent()
                        ? new Attempt.Stopped<>(Stop.unsupported(shown.get().message()))
                        : session.simulate());
        Optional<Verification> verified = when(plan, Section.PROPERTIES, session::verification);
        Optional<Diagnostic> warning = plan.equals(Set.of(Section.GROUNDING)) ? shown : session.doubt();
        warning.ifPresent(found ->
                linter.add(found.check().warning(found.span(), "nothing is proved, because " + found.message())));
        Optional<Stop> doubt = warning.map(Diagnostic::message).map(Stop::unsupported);
        if (judges && doubt.isEmpty()) {
            PlayContext behaviour = session.behaviour();
            linter.checkProperties(behaviour);
            if (plan.contains(Section.FINDINGS)) {
                linter.checkPlay(behaviour);
            }
        } else if (plan.contains(Section.FINDINGS)) {
            linter.skipPlay();
        }
        List<Finding> findings = linter.findings();
        List<PropertyVerdict> judged = !judges
                ? List.of()
                : doubt.map(reason -> PropertyVerdict.allUnknown(session.game(), reason))
                        .orElseGet(() -> session.verification().verdicts());
        List<PropertyVerdict> verdicts = verified.isPresent() ? judged : List.of();
        GameReport.Insights insights = doubt.isEmpty() ? insights(session, wanted, after) : GameReport.Insights.NONE;
        return new GameReport(
                path,
                source,
                loaded.sheet().spelling(),
                roles(),
                findings,
                judges ? Optional.of(Standing.of(judged, verified.isPresent(), linter.unfinished())) : Optional.empty(),
                when(plan, Section.GROUNDING, () -> session.ground().map(GameReport.Grounding::of)),
                verified.map(all -> doubt.map(StateSpace::unexplored).orElse(all.space())),
                verdicts,
                when(
                        plan,
                        Section.TYPES,
                        () -> doubt.<Attempt<Types>>map(Attempt.Stopped::new).orElseGet(session::types)),
                simulation,
                insights,
                GameReport.Asked.NONE);
    }

    /** The report with the errors that make the game invalid, if there are any. */
    GameReport brief() {
        return brief(new Linter(loaded, source, clock));
    }

    private GameReport brief(Linter linter) {
        return GameReport.of(path, source, loaded.sheet().spelling(), roles(), linter.findings());
    }

    private GameReport.Insights insights(AnalysisSession session, Set<Section> wanted, Play after) {
        Optional<Sorts> sorts = wanted.contains(Section.TYPES) ? session.sorts() : Optional.empty();
        return new GameReport.Insights(
                sorts,
                when(wanted, Section.STRUCTURE, session::structure),
                when(wanted, Section.DECOMPOSITION, session::decomposition),
                when(wanted, Section.SOLUTION, () -> session.solve(after)),
                Optional.empty());
    }

    /** Adds what a page draws, if that is wanted. */
    GameReport illustrated(GameReport report, Set<Section> wanted) {
        return illustrated(report, wanted, () -> session(Set.of()));
    }

    private GameReport illustrated(GameReport report, Set<Section> wanted, Supplier<AnalysisSession> session) {
        return wanted.contains(Section.ILLUSTRATIONS) && loaded.game().isPresent()
                ? report.with(Illustrations.of(this, report, session))
                : report;
    }

    private static <T> Optional<T> when(Set<Section> sections, Section section, Supplier<T> result) {
        return sections.contains(section) ? Optional.of(result.get()) : Optional.empty();
    }

    private List<Struct> roles() {
        return loaded.game().map(Game::roles).orElse(List.of());
    }
}
