package gdlanalyze.analyses.play.match;

import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.play.machine.Node;
import gdlanalyze.analyses.play.machine.PackedGame;
import gdlanalyze.analyses.play.machine.PackedMachine;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the position of a match. A joint move that there was no time to make is made at the next call. */
final class Follower {
    private final PackedGame game;
    private final PackedMachine machine;
    private final Deque<List<Struct>> pending = new ArrayDeque<>();
    private @Nullable Node position;

    Follower(PackedGame game) {
        this.game = game;
        this.machine = game.newMachine(0);
    }

    void restart() {
        pending.clear();
        position = null;
    }

    /**
     * The position after a further joint move, if there is one.
     *
     * @throws IllegalPlay if that is not legal; it is then forgotten
     */
    Node after(Optional<List<Struct>> joint, Budget budget) {
        joint.ifPresent(pending::add);
        Node now = position == null ? machine.start(budget) : position;
        for (position = now; !pending.isEmpty(); pending.remove()) {
            now = machine.next(now.state(), numbers(now, pending.element()), budget);
            position = now;
        }
        return now;
    }

    Struct term(int move) {
        return game.numbering().move(move).term();
    }

    private int[] numbers(Node now, List<Struct> joint) {
        List<Struct> roles = game.game().roles();
        Predicate<Struct> holds = atom -> atom.arity() == 0
                ? now.terminal()
                : Arrays.stream(now.legal()[roles.indexOf(atom.arg(0))])
                        .anyMatch(move -> term(move).equals(atom.arg(1)));
        IllegalPlay.faultOf(roles, joint, holds, game.game().sheet().spelling()).ifPresent(fault -> {
            pending.clear();
            throw new IllegalPlay(fault);
        });
        return IntStream.range(0, joint.size())
                .map(role -> game.numbering().findMove(role, joint.get(role)).orElseThrow())
                .toArray();
    }
}
