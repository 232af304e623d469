package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.check.explicit.Simulation;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.infer.decompose.Decomposition;
import gdlanalyze.analyses.infer.query.QueryResult;
import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.repair.Repairs;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.play.Solution;
import gdlanalyze.analyses.play.match.Standings;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.symbol.SymbolIndex;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What was found out about one game. A section is absent if it was not asked for, or if the game is not valid.
 *
 * @param path as the user gave it
 * @param source the text of the file
 * @param findings those in the game, and then those in its spec; {@link #place} tells them apart
 * @param standing present if findings or properties were asked for
 */
public record GameReport(
        String path,
        String source,
        Spelling spelling,
        List<Struct> roles,
        List<Finding> findings,
        Optional<Standing> standing,
        Optional<Attempt<Grounding>> grounding,
        Optional<StateSpace> stateSpace,
        List<PropertyVerdict> properties,
        Optional<Attempt<Types>> types,
        Optional<Attempt<Simulation>> simulation,
        Insights insights,
        Asked asked) {

    /** A report with findings alone. */
    public static GameReport of(
            String path, String source, Spelling spelling, List<Struct> roles, List<Finding> findings) {
        return new GameReport(
                path,
                source,
                spelling,
                roles,
                findings,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Insights.NONE,
                Asked.NONE);
    }

    /** The size of a ground game. A move counts once for each role that may make it. */
    public record Grounding(int fluents, int moves, int rules) {
        static Grounding of(GroundGame game) {
            return new Grounding(
                    game.fluents().size() + game.constantFluents().size(),
                    game.moves().size(),
                    game.ruleCount());
        }
    }

    /** A play and each of its states, the initial one first. */
    public record Replay(Play play, List<Position> positions) {}

    /** The sections for the author of a player. */
    public record Insights(
            Optional<Sorts> sorts,
            Optional<Structure> structure,
            Optional<Attempt<Decomposition>> decomposition,
            Optional<Attempt<Solution>> solution,
            Optional<Illustrations> illustrations) {
        static final Insights NONE =
                new Insights(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** The answers to what the user gave beside the game: a play, a goal, a spec, an earlier version, players, or the wish for repairs. */
    public record Asked(
            Optional<Attempt<Replay>> replay,
            Optional<Attempt<QueryResult>> query,
            Optional<SpecReport> spec,
            Optional<Change> change,
            Optional<Repairs> repairs,
            Optional<Standings> matches) {
        static final Asked NONE = new Asked(
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    /** A stretch of the game's file, or of its spec. */
    public record Place(String path, String source, Span span) {}

    public Dialect dialect() {
        return spelling.dialect();
    }

    public Optional<Attempt<Replay>> replay() {
        return asked.replay();
    }

    public Optional<Attempt<QueryResult>> query() {
        return asked.query();
    }

    public Optional<SpecReport> spec() {
        return asked.spec();
    }

    public Optional<Change> change() {
        return asked.change();
    }

    public Optional<Repairs> repairs() {
        return asked.repairs();
    }

    public Optional<Standings> matches() {
        return asked.matches();
    }

    public List<SpecReport.Result> claims() {
        return spec().map(SpecReport::claims).orElse(List.of());
    }

    /** Where the span of a finding is. */
    public Place place(Span span) {
        return spec().filter(spec -> span.line() > spec.linesBefore())
                .map(spec -> new Place(
                        spec.file().path(),
                        spec.file().source(),
                        new Span(
                                span.line() - spec.linesBefore(),
                                span.column(),
                                span.endLine() - spec.linesBefore(),
                                span.endColumn())))
                .orElseGet(() -> new Place(path, source, span));
    }

    public boolean isInSpec(Span span) {
        return spec().filter(spec -> span.line() > spec.linesBefore()).isPresent();
    }

    /** Whether it is a game of GDL-II, in which a role may not know the state. */
    public boolean hidesInformation() {
        return dialect() != Dialect.EPILOG
                && SymbolIndex.of(source, dialect()).clauses().stream()
                        .anyMatch(clause -> clause.head().symbol().name().equals(Keywords.SEES.name()));
    }

    public Place place(Finding finding) {
        return place(finding.diagnostic().span());
    }

    /** The names of the properties and lint rules that were asked for and not decided. */
    public List<String> undecided() {
        return standing.map(Standing::undecided).orElse(List.of());
    }

    public long count(Severity severity) {
        return findings.stream()
                .filter(finding -> finding.diagnostic().severity() == severity)
                .count();
    }

    /** Every play that the report shows. */
    Stream<WitnessValidator.Witness> witnesses() {
        return Stream.of(
                        findings.stream()
                                .flatMap(finding ->
                                        Stream.concat(finding.witness().stream(), finding.contrast().stream())),
                        Stream.concat(
                                        properties.stream().map(PropertyVerdict::verdict),
                                        claims().stream().map(SpecReport.Result::verdict))
                                .flatMap(verdict -> verdict.witness().stream()),
                        change().stream()
                                .flatMap(found -> found.sameness() instanceof Sameness.Different different
                                        ? Stream.of(different.witness())
                                        : Stream.<WitnessValidator.Witness>empty()))
                .flatMap(some -> some);
    }

    public GameReport withFindings(List<Finding> other) {
        return with(other, standing, insights, asked);
    }

    public GameReport withStanding(Standing other) {
        return with(findings, Optional.of(other), insights, asked);
    }

    public GameReport with(SpecReport checked) {
        return with(
                findings,
                standing,
                insights,
                new Asked(replay(), query(), Optional.of(checked), change(), repairs(), matches()));
    }

    public GameReport with(Change found) {
        return with(
                findings,
                standing,
                insights,
                new Asked(replay(), query(), spec(), Optional.of(found), repairs(), matches()));
    }

    GameReport with(Repairs found) {
        return with(
                findings,
                standing,
                insights,
                new Asked(replay(), query(), spec(), change(), Optional.of(found), matches()));
    }

    GameReport with(Standings played) {
        return with(
                findings,
                standing,
                insights,
                new Asked(replay(), query(), spec(), change(), repairs(), Optional.of(played)));
    }

    GameReport with(Optional<Attempt<Replay>> states, Optional<Attempt<QueryResult>> answers) {
        return with(findings, standing, insights, new Asked(states, answers, spec(), change(), repairs(), matches()));
    }

    GameReport with(Illustrations drawn) {
        return with(
                findings,
                standing,
                new Insights(
                        insights.sorts(),
                        insights.structure(),
                        insights.decomposition(),
                        insights.solution(),
                        Optional.of(drawn)),
                asked);
    }

    private GameReport with(List<Finding> found, Optional<Standing> judged, Insights seen, Asked answered) {
        return new GameReport(
                path,
                source,
                spelling,
                roles,
                found,
                judged,
                grounding,
                stateSpace,
                properties,
                types,
                simulation,
                seen,
                answered);
    }
}
