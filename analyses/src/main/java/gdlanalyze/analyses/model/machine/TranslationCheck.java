package gdlanalyze.analyses.model.machine;

import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.epilog.Stuck;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Tries the translation of a game to GDL on random plays, since a proof is about that translation alone. */
public final class TranslationCheck {
    private static final int PLAYS = 8;
    private static final int SHORT_PLAY = 60;
    private static final int LONG_PLAY = 500;

    private TranslationCheck() {}

    /** A warning that says why the translation cannot be trusted, if some play within the budget shows that. */
    public static Optional<Diagnostic> doubt(Game game, long seed, Budget budget) {
        if (game.sheet().dialect() != Dialect.EPILOG && game.sheet().overflow().isEmpty()) {
            return Optional.empty();
        }
        RuleMachine machine = new RuleMachine(game, budget);
        SplittableRandom random = new SplittableRandom(seed);
        // The empty play comes first, so that the smallest budget checks something, and long ones last.
        return Attempt.of(() -> IntStream.rangeClosed(0, PLAYS)
                        .mapToObj(
                                play -> tryPlay(machine, play == 0 ? 0 : play < PLAYS ? SHORT_PLAY : LONG_PLAY, random))
                        .flatMap(Optional::stream)
                        .findFirst())
                .result()
                .flatMap(found -> found);
    }

    /**
     * Refuses a state, or the joint move made there unless that is empty, of which the translation says too little.
     *
     * @throws LimitReached if its arithmetic leaves the tables there
     */
    public static void requireWithinTables(RuleMachine machine, Set<Struct> state, List<Struct> joint) {
        if (machine.game().sheet().overflow().filter(state::contains).isPresent()
                || overflow(machine, state, joint).isPresent()) {
            throw new LimitReached(Stop.size("its arithmetic needs a number outside the tables that stand for it"));
        }
    }

    private static Optional<Diagnostic> tryPlay(RuleMachine machine, int most, SplittableRandom random) {
        List<List<Struct>> moves = new ArrayList<>();
        List<Span> overflows = new ArrayList<>();
        boolean withinTables = Playout.run(machine, random, most, step -> {
            overflow(machine, step.state(), step.joint()).ifPresent(overflows::add);
            if (overflows.isEmpty() && !step.joint().isEmpty()) {
                moves.add(step.joint());
            }
            return overflows.isEmpty();
        });
        if (!withinTables) {
            return Optional.of(Check.LIMIT_EXCEEDED.warning(
                    overflows.get(0),
                    "the arithmetic on line " + overflows.get(0).line()
                            + " needs a number outside the tables that stand for it, "
                            + (moves.isEmpty() ? "at the start" : "after move " + moves.size()) + " of a random play"));
        }
        try {
            machine.statesOf(Play.of(moves));
            return Optional.empty();
        } catch (Stuck stuck) {
            return Optional.of(Check.LIMIT_EXCEEDED.warning(Span.START, String.valueOf(stuck.getMessage())));
        }
    }

    /** The place of the arithmetic that leaves its table in a state, or in the move made there. */
    private static Optional<Span> overflow(RuleMachine machine, Set<Struct> state, List<Struct> joint) {
        return machine.game().sheet().overflow().flatMap(marker -> {
            machine.in(state, joint);
            Struct sign = joint.isEmpty()
                    ? Keywords.atom(Keywords.GOAL, machine.game().roles().get(0), marker)
                    : Keywords.atom(Keywords.NEXT, marker);
            return machine.rulesDeriving(sign).stream().findFirst();
        });
    }
}
