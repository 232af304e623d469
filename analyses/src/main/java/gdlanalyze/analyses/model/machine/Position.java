package gdlanalyze.analyses.model.machine;

import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.stream.Stream;

/** A state and what follows from it. {@code legal} and {@code goals} have one list for each role. */
public record Position(List<Struct> fluents, boolean terminal, List<List<Struct>> legal, List<List<Struct>> goals) {
    /** The number of joint moves, which may be vast. */
    public double jointCount() {
        return terminal ? 0 : legal.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
    }

    /** Every joint move; none where play stops. */
    public List<List<Struct>> jointMoves() {
        List<List<Struct>> joints = jointCount() == 0 ? List.of() : List.of(List.of());
        for (List<Struct> options : legal) {
            joints = joints.stream()
                    .flatMap(joint -> options.stream()
                            .map(move -> Stream.concat(joint.stream(), Stream.of(move))
                                    .toList()))
                    .toList();
        }
        return joints;
    }
}
