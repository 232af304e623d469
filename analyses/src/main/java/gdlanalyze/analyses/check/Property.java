package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.obligation.Target;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What can be asked of a game. */
public enum Property {
    PLAYABILITY,
    TERMINATION,
    GOALS,
    DECLARATIONS,
    WEAK_WINNABILITY,
    STRONG_WINNABILITY,
    MONOTONICITY;

    /** The property that a target decides. */
    public static Property of(Target target) {
        return Stream.of(values())
                .filter(property -> property.violations().contains(target))
                .findFirst()
                .orElse(WEAK_WINNABILITY);
    }

    /** The name in reports, such as {@code weak-winnability}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether a game that lacks it is ill-formed. Many a good game lacks one of the others. */
    public boolean isRequired() {
        return compareTo(DECLARATIONS) <= 0;
    }

    /** The targets of which any one violates the property. Winnability has none. */
    public List<Target> violations() {
        return switch (this) {
            case PLAYABILITY -> List.of(Target.DEADLOCK);
            case TERMINATION -> List.of(Target.LOOP);
            case GOALS -> List.of(Target.GOAL_MISSING, Target.GOAL_AMBIGUOUS, Target.GOAL_RANGE);
            case DECLARATIONS -> List.of(Target.UNDECLARED_FLUENT, Target.UNDECLARED_MOVE);
            case MONOTONICITY -> List.of(Target.NO_SINGLE_GOAL, Target.GOAL_FALLS);
            case WEAK_WINNABILITY, STRONG_WINNABILITY -> List.of();
        };
    }
}
