package gdlanalyze.analyses.infer.structure;

import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.infer.types.Order;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a player would want to know about a game before it starts. Everything is found by what the rules do, never by a name.
 *
 * @param dynamics absent, with the reason, if the game could not be grounded
 */
public record Structure(
        List<Order> orders,
        Fragment fragment,
        boolean singlePlayer,
        boolean hiddenInformation,
        boolean chance,
        Attempt<Dynamics> dynamics) {
    /** What only the ground game shows. */
    public record Dynamics(
            Layout layout,
            List<StepCounter> stepCounters,
            Optional<Turns> turns,
            Trait alternating,
            Trait constantSum,
            OptionalInt sum,
            List<Latch> latches,
            List<GoalLatch> goalLatches,
            Symmetries symmetries,
            List<Heuristic> heuristics) {}

    /** Whether something is true of the game. That it is not is always proved, by a play that was met. */
    public record Trait(boolean holds, Evidence evidence) {
        static Trait unless(Answer counterexample) {
            return counterexample.occurs()
                    ? new Trait(false, Evidence.proved())
                    : new Trait(true, Evidence.that(counterexample));
        }
    }

    /** Fluents of which each move puts the next in place of the one that holds. */
    public record StepCounter(List<Struct> values, Evidence evidence) {}

    /**
     * Fluents that say whose turn it is: while one holds, no other role than its mover has a choice.
     *
     * @param fixed whether they follow each other in this order, round and round
     */
    public record Turns(List<Struct> markers, List<OptionalInt> movers, boolean fixed, Evidence evidence) {}

    /** Fluents of one name that keep a value for good once they have it. */
    public record Latch(List<Struct> fluents, boolean value, Evidence evidence) {}

    /** Once a latch has its value, the role's final score is within these bounds. */
    public record GoalLatch(Struct fluent, boolean value, int role, int least, int most, Evidence evidence) {}
}
