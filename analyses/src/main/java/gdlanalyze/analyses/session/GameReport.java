package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.explicit.Simulation;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.infer.decompose.Decomposition;
import gdlanalyze.analyses.infer.query.QueryResult;
import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.play.Solution;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Strata;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What was found out about one game. A section is absent if it was not asked for, or if the game is not valid.
 *
 * @param path as the user gave it
 * @param source the text of the file
 * @param standing present if findings or properties were asked for
 */
public record GameReport(
        String path,
        String source,
        Dialect dialect,
        List<Struct> roles,
        List<Finding> findings,
        Optional<Standing> standing,
        Optional<Attempt<Grounding>> grounding,
        Optional<StateSpace> stateSpace,
        List<PropertyVerdict> properties,
        Optional<Attempt<Types>> types,
        Optional<Attempt<Simulation>> simulation,
        Insights insights,
        Optional<Attempt<Replay>> replay,
        Optional<Attempt<QueryResult>> query) {

    /** A report with findings alone. */
    public static GameReport of(
            String path, String source, Dialect dialect, List<Struct> roles, List<Finding> findings) {
        return new GameReport(
                path,
                source,
                dialect,
                roles,
                findings,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Insights.NONE,
                Optional.empty(),
                Optional.empty());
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

    /** What a page draws: the dependencies between the relations, and the states of the plays in the report. */
    public record Illustrations(Strata strata, Map<Play, List<List<Struct>>> states) {}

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

    public GameReport withFindings(List<Finding> other) {
        return judged(other, standing);
    }

    public GameReport withStanding(Standing other) {
        return judged(findings, Optional.of(other));
    }

    /** The names of the properties and lint rules that were asked for and not decided. */
    public List<String> undecided() {
        return standing.map(Standing::undecided).orElse(List.of());
    }

    private GameReport judged(List<Finding> other, Optional<Standing> otherStanding) {
        return new GameReport(
                path,
                source,
                dialect,
                roles,
                other,
                otherStanding,
                grounding,
                stateSpace,
                properties,
                types,
                simulation,
                insights,
                replay,
                query);
    }

    GameReport with(Optional<Attempt<Replay>> states, Optional<Attempt<QueryResult>> answers) {
        return new GameReport(
                path,
                source,
                dialect,
                roles,
                findings,
                standing,
                grounding,
                stateSpace,
                properties,
                types,
                simulation,
                insights,
                states,
                answers);
    }

    public long count(Severity severity) {
        return findings.stream()
                .filter(finding -> finding.diagnostic().severity() == severity)
                .count();
    }
}
