package gdlanalyze.analyses.play.match;

import gdlanalyze.analyses.model.work.Budgets.Stage;
import gdlanalyze.datalog.budget.Budget;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What a player gets for the start of a match, and for each move. */
public sealed interface Clocks {
    /** For one move of a built-in player. A time starts now. */
    Budget forMove();

    /** How long a referee waits for a move; without end if there is no clock. */
    Optional<Duration> playClock();

    /** Fixed work in place of time, so that the same seed gives the same matches on any machine. */
    record Work(double effort) implements Clocks {
        @Override
        public Budget forMove() {
            return Stage.MOVE.of(Budget.unlimited(), effort);
        }

        @Override
        public Optional<Duration> playClock() {
            return Optional.empty();
        }
    }

    /** A built-in player stops thinking a {@code margin} before a clock runs out: by default a quarter of it, and a second at most. */
    record Timed(Duration start, Duration play, Optional<Duration> margin) implements Clocks {
        private static final Duration MAX_MARGIN = Duration.ofSeconds(1);

        @Override
        public Budget forMove() {
            return Budget.ofTime(thinking(play));
        }

        @Override
        public Optional<Duration> playClock() {
            return Optional.of(play);
        }

        public Duration thinking(Duration clock) {
            return clock.minus(margin.orElse(Collections.min(List.of(clock.dividedBy(4), MAX_MARGIN))));
        }

        /** When to answer even if the thinking has not stopped: halfway through the margin. */
        public Duration patience(Duration clock) {
            return clock.plus(thinking(clock)).dividedBy(2);
        }
    }
}
