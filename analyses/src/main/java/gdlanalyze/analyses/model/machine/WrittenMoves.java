package gdlanalyze.analyses.model.machine;

import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Joint moves as an author writes them: the move of the one role that has a choice, or {@code (joint M1 M2 ...)}. */
public final class WrittenMoves {
    public static final String JOINT = "joint";

    private WrittenMoves() {}

    /**
     * The first role for which the move is legal makes it, and each other role makes its only move.
     *
     * @throws IllegalPlay if that gives no legal joint move; the message says why
     * @throws LimitReached if another role has several moves, so that it is not clear what is meant
     */
    public static List<Struct> read(RuleMachine machine, Set<Struct> state, Struct move) {
        Position position = machine.inspect(state);
        Spelling spelling = machine.game().sheet().spelling();
        List<Struct> roles = machine.game().roles();
        int mover = IntStream.range(0, roles.size())
                .filter(role -> position.legal().get(role).contains(move))
                .findFirst()
                .orElse(-1);
        if (mover < 0 && move.name().equals(JOINT)) {
            List<Struct> joint = move.args().stream().map(Struct.class::cast).toList();
            IllegalPlay.faultOf(roles, joint, machine.in(state)::holds, spelling)
                    .ifPresent(fault -> {
                        throw new IllegalPlay(fault);
                    });
            return joint;
        }
        if (position.terminal() || mover < 0) {
            throw new IllegalPlay(
                    position.terminal() ? "the game is already over" : spelling.of(move) + " is legal for no role");
        }
        List<Struct> joint = new ArrayList<>();
        for (int role = 0; role < roles.size(); role++) {
            List<Struct> options =
                    role == mover ? List.of(move) : position.legal().get(role);
            if (options.isEmpty()) {
                throw new IllegalPlay(spelling.of(roles.get(role)) + " has no legal move");
            }
            if (options.size() > 1) {
                throw new LimitReached(Stop.unsupported(spelling.of(roles.get(role)) + " has a choice too when "
                        + spelling.of(move) + " is played; give a move for each role with '" + JOINT + "'"));
            }
            joint.add(options.get(0));
        }
        return joint;
    }

    /** The shortest way to write a legal joint move, which {@link #read} gives back. */
    public static Struct write(Position position, List<Struct> joint, Spelling spelling) {
        IntPredicate suffices = mover -> IntStream.range(0, joint.size())
                .allMatch(role -> role == mover
                        || (position.legal().get(role).size() == 1
                                && (role > mover || !position.legal().get(role).contains(joint.get(mover)))));
        // Where nobody has a choice, a move with arguments is likelier to be the one that matters.
        return IntStream.range(0, joint.size())
                .filter(suffices)
                .mapToObj(joint::get)
                .max(Comparator.comparingInt(move -> spelling.isIdle(move) ? -1 : move.arity()))
                .orElseGet(() -> new Struct(JOINT, List.copyOf(joint)));
    }
}
