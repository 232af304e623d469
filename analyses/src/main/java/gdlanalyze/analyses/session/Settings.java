package gdlanalyze.analyses.session;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.engine.Engine;
import gdlanalyze.datalog.gdl.Dialect;
import java.time.Duration;
import java.util.Optional;

/**
 * How each game is analysed.
 *
 * @param effort scales the work budget
 * @param timeLimit replaces the work budget, if present
 * @param engine evaluates the rules for grounding
 * @param dialect overrides what the content of a file suggests
 */
public record Settings(
        long seed, double effort, Optional<Duration> timeLimit, Engine engine, Optional<Dialect> dialect) {
    /** The size at which grounding gives up. With the other limits, two games fit in a heap of 4 GB. */
    public static final long MAX_RELATION_BYTES = 600L << 20;

    public static Settings defaults() {
        return new Settings(1, 1, Optional.empty(), new EmbeddedEngine(MAX_RELATION_BYTES), Optional.empty());
    }

    public Settings withEffort(double other) {
        return new Settings(seed, other, timeLimit, engine, dialect);
    }

    public Settings withTimeLimit(Duration limit) {
        return new Settings(seed, effort, Optional.of(limit), engine, dialect);
    }

    public Settings inDialect(Dialect other) {
        return new Settings(seed, effort, timeLimit, engine, Optional.of(other));
    }

    /** The whole budget for one game, from which each stage takes its own. A time limit starts now. */
    public Budget budget() {
        return timeLimit.map(Budget::ofTime).orElseGet(Budget::unlimited);
    }
}
