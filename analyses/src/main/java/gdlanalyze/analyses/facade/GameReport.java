package gdlanalyze.analyses.facade;

import gdlanalyze.analyses.explore.Simulation;
import gdlanalyze.analyses.explore.StateSpace;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.machine.Play;
import gdlanalyze.analyses.machine.Position;
import gdlanalyze.analyses.query.QueryResult;
import gdlanalyze.analyses.types.Types;
import gdlanalyze.analyses.verify.Claim;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Optional;

/**
 * What was found out about one game. A section is absent if it was not asked for, or if the game is not valid.
 *
 * @param path as the user gave it
 * @param source the text of the file
 */
public record GameReport(
        String path,
        String source,
        List<Struct> roles,
        List<Finding> findings,
        Optional<Attempt<Grounding>> grounding,
        Optional<StateSpace> stateSpace,
        List<Claim> properties,
        Optional<Attempt<Types>> types,
        Optional<Attempt<Simulation>> simulation,
        Optional<Attempt<Replay>> replay,
        Optional<Attempt<QueryResult>> query) {

    /** A report on one play or one query, without the sections about the whole game. */
    static GameReport brief(
            String path,
            String source,
            List<Struct> roles,
            List<Finding> findings,
            Optional<Attempt<Replay>> replay,
            Optional<Attempt<QueryResult>> query) {
        return new GameReport(
                path,
                source,
                roles,
                findings,
                Optional.empty(),
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                replay,
                query);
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

    public long count(Severity severity) {
        return findings.stream()
                .filter(finding -> finding.diagnostic().severity() == severity)
                .count();
    }
}
