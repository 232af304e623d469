package gdlanalyze.analyses.play;

import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Replays the line of a solution on the rules, as a witness is. The solver itself sees only a part of each state. */
public final class LineReplay {
    private static final int MAX_MOVES = 2000;

    private final RuleMachine machine;
    private final Play before;

    /** {@code before} leads to the state that was solved. */
    public LineReplay(RuleMachine machine, Play before) {
        this.machine = machine;
        this.before = before;
    }

    /**
     * The solution with a line that the rules confirm, or with none if replaying it takes too long.
     *
     * @throws LimitReached if the rules contradict the solution
     */
    public Solution confirm(Solution solution) {
        Attempt<Optional<Solution>> replayed = Attempt.of(() -> replay(solution));
        return replayed.result()
                .orElseGet(() -> Optional.of(solution.along(Play.of(List.of()))
                        .noting("no line is given: replaying it stopped because "
                                + replayed.failure().orElseThrow())))
                .orElseThrow(() -> new LimitReached(new Stop(
                        Stop.Kind.FAULT, "the rules did not confirm the best line, which is a bug in gdl-analyze")));
    }

    private Optional<Solution> replay(Solution solution) {
        try {
            List<Set<Struct>> states = statesOf(solution.line().moves());
            if (solution.line().loopStart().isPresent()) {
                return Optional.of(closeLoop(solution, states.get(0)));
            }
            return Optional.of(solution).filter(same -> endsAsSaid(solution, states.get(states.size() - 1)));
        } catch (IllegalPlay illegal) {
            return Optional.empty();
        }
    }

    /** Goes round again until the whole state comes back, since fluents that matter to no result may still be changing. */
    private Solution closeLoop(Solution solution, Set<Struct> start) {
        Play line = solution.line();
        int round = line.length() - line.loopStart().orElseThrow();
        List<List<Struct>> moves = new ArrayList<>();
        Map<Set<Struct>, Integer> seen = new HashMap<>();
        for (Set<Struct> state = start; moves.size() <= line.length() + MAX_MOVES; ) {
            Integer earlier = seen.putIfAbsent(state, moves.size());
            if (earlier != null) {
                statesOf(moves);
                return solution.along(new Play(moves, OptionalInt.of(earlier)));
            }
            moves.add(moves.size() < line.length() ? line.moves().get(moves.size()) : moves.get(moves.size() - round));
            state = machine.next(state, moves.get(moves.size() - 1));
        }
        return solution.along(Play.of(line.moves()))
                .noting("the line goes on by repeating its last " + round + " moves, and no state came back within "
                        + MAX_MOVES + " more");
    }

    /** Where nothing is left to chance, a line that ends gives the scores. */
    private boolean endsAsSaid(Solution solution, Set<Struct> last) {
        boolean certain = solution.method() != Solution.Method.EQUILIBRIUM
                && !machine.game().roles().contains(Keywords.RANDOM);
        if (!certain || !machine.isTerminal(last)) {
            return true;
        }
        return IntStream.range(0, machine.roles()).allMatch(role -> {
            List<Struct> goals = machine.goals(last, role);
            int score = goals.size() == 1 && Scores.isValid(goals.get(0))
                    ? Scores.number(goals.get(0)).orElseThrow()
                    : 0;
            return score >= solution.guaranteed().get(role).least()
                    && (solution.scores().isEmpty() || solution.scores().get(role) == score);
        });
    }

    private List<Set<Struct>> statesOf(List<List<Struct>> moves) {
        List<Set<Struct>> states = machine.statesOf(
                Play.of(Stream.concat(before.moves().stream(), moves.stream()).toList()));
        return states.subList(before.length(), states.size());
    }
}
