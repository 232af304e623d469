package gdlanalyze.cli.play;

import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.model.machine.WrittenMoves;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/** A joint move that is being put together. Each role that has a choice is asked in order; if none has, the one that acts is. */
final class Turn {
    final Position position;
    private final List<Struct> joint = new ArrayList<>();
    private final Deque<Integer> waiting = new ArrayDeque<>();
    private final int choosers;

    Turn(Position position, Spelling spelling) {
        this.position = position;
        if (position.jointCount() > 0) {
            position.legal().forEach(moves -> joint.add(moves.get(0)));
            IntStream.range(0, joint.size())
                    .filter(role -> position.legal().get(role).size() > 1)
                    .forEach(waiting::add);
            if (waiting.isEmpty()) {
                waiting.add(Math.max(0, joint.indexOf(WrittenMoves.write(position, joint, spelling))));
            }
        }
        this.choosers = waiting.size();
    }

    /** None where play stops, or once the joint move is whole. */
    OptionalInt role() {
        return waiting.stream().mapToInt(Integer::intValue).findFirst();
    }

    List<Struct> options() {
        return role().isPresent() ? position.legal().get(role().getAsInt()) : List.of();
    }

    boolean isBegun() {
        return waiting.size() < choosers;
    }

    boolean asksOnly(Set<Integer> roles) {
        return roles.containsAll(waiting);
    }

    /** Gives the joint move, if this was the last choice. */
    Optional<List<Struct>> choose(Struct move) {
        joint.set(waiting.remove(), move);
        return waiting.isEmpty() ? Optional.of(List.copyOf(joint)) : Optional.empty();
    }
}
