package gdlanalyze.analyses.check.obligation;

import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** Decides on the rule-based machine whether a play shows a target. Every witness passes through here. */
public final class WitnessValidator {
    private final RuleMachine machine;
    private final Game game;
    private final Declarations declarations;

    /** What is remarkable about the last state: the role concerned, if any, and the moves, goals or fluents. */
    public record Evidence(OptionalInt role, List<Struct> terms) {}

    /** A play that was replayed, with its last state and what that shows. */
    public record Witness(Play play, List<Struct> lastState, Evidence evidence) {
        /** With no role or term singled out. */
        public static Witness of(Play play, Set<Struct> last) {
            return new Witness(play, TermOrder.sorted(last), new Evidence(OptionalInt.empty(), List.of()));
        }
    }

    public WitnessValidator(RuleMachine machine) {
        this.machine = machine;
        this.game = machine.game();
        this.declarations = new Declarations(machine);
    }

    /** Replays the play. The result is empty if it is not legal, or does not show the target. */
    public Optional<Witness> confirm(Target target, Play play) {
        try {
            List<Set<Struct>> states = machine.statesOf(play);
            Optional<Evidence> shown = examine(target, states, play.loopStart());
            if (target.kind() == Target.Kind.WIN
                    && shown.filter(evidence -> evidence.terms().size() > 1).isPresent()) {
                machine.confirmScore(play, target.role(), Scores.WIN);
            }
            return shown.map(evidence -> new Witness(play, TermOrder.sorted(states.get(play.length())), evidence));
        } catch (IllegalPlay illegal) {
            return Optional.empty();
        }
    }

    /** Whether the last of the states of a play shows the target. */
    public Optional<Evidence> examine(Target target, List<Set<Struct>> states, OptionalInt loopStart) {
        int last = states.size() - 1;
        Set<Struct> state = states.get(last);
        boolean terminal = machine.isTerminal(state);
        return switch (target.kind()) {
            case DEADLOCK ->
                firstRole(role -> !terminal && machine.legalMoves(state, role).isEmpty(), role -> List.of());
            case LOOP -> {
                int start = loopStart.orElse(last);
                yield evidence(start < last && states.get(start).equals(state), List.of());
            }
            case PROBE, ASKED -> evidence(true, List.of());
            case GOAL_MISSING -> goals(state, terminal, (role, goals) -> goals.isEmpty());
            case GOAL_AMBIGUOUS -> goals(state, terminal, (role, goals) -> goals.size() > 1);
            case GOAL_RANGE ->
                goals(state, terminal, (role, goals) -> !goals.stream().allMatch(Scores::isValid));
            case WIN -> goals(state, terminal, (role, goals) -> role == target.role() && goals.contains(Scores.WIN));
            case NO_SINGLE_GOAL -> goals(state, true, (role, goals) -> goals.size() != 1);
            case GOAL_FALLS ->
                goals(state, last > 0, (role, goals) -> falls(machine.goals(states.get(last - 1), role), goals));
            case UNDECLARED_FLUENT -> {
                List<Struct> missing = TermOrder.sorted(state).stream()
                        .filter(f -> !declarations.listsFluent(f))
                        .toList();
                yield evidence(!missing.isEmpty(), missing);
            }
            case UNDECLARED_MOVE ->
                firstRole(
                        role -> !terminal && !undeclaredMoves(state, role).isEmpty(),
                        role -> undeclaredMoves(state, role));
        };
    }

    private List<Struct> undeclaredMoves(Set<Struct> state, int role) {
        return machine.legalMoves(state, role).stream()
                .filter(move -> !declarations.listsMove(role, move))
                .toList();
    }

    private static boolean falls(List<Struct> before, List<Struct> after) {
        return before.size() == 1
                && after.size() == 1
                && Scores.number(after.get(0)).orElse(Integer.MAX_VALUE)
                        < Scores.number(before.get(0)).orElse(Integer.MIN_VALUE);
    }

    private Optional<Evidence> goals(Set<Struct> state, boolean applies, BiPredicate<Integer, List<Struct>> test) {
        return firstRole(
                role -> applies && game.isPlayer(role) && test.test(role, machine.goals(state, role)),
                role -> machine.goals(state, role));
    }

    private Optional<Evidence> firstRole(IntPredicate concerned, IntFunction<List<Struct>> terms) {
        for (int role = 0; role < machine.roles(); role++) {
            if (concerned.test(role)) {
                return Optional.of(new Evidence(OptionalInt.of(role), terms.apply(role)));
            }
        }
        return Optional.empty();
    }

    private static Optional<Evidence> evidence(boolean shown, List<Struct> terms) {
        return shown ? Optional.of(new Evidence(OptionalInt.empty(), terms)) : Optional.empty();
    }
}
