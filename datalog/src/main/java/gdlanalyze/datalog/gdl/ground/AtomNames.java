package gdlanalyze.datalog.gdl.ground;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.engine.GroundProgram;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.Database;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Says which atoms of the source rules the derived atoms of a ground game are. */
public final class AtomNames {
    private final Database database;
    private final Map<Signature, Integer> firstAtom;
    private final int[] numbers;

    /** An atom of the ground game, and what it is called. */
    public record Named(int atom, Struct name) {}

    AtomNames(GroundProgram program, int[] numbers) {
        this(program.database(), program.firstAtom(), numbers);
    }

    private AtomNames(Database database, Map<Signature, Integer> firstAtom, int[] numbers) {
        this.database = database;
        this.firstAtom = firstAtom;
        this.numbers = numbers;
    }

    /** The same names, for a ground game in which the atoms have other numbers. */
    public AtomNames renumbered(IntUnaryOperator number) {
        return new AtomNames(
                database,
                firstAtom,
                Arrays.stream(numbers)
                        .map(atom -> atom < 0 ? atom : number.applyAsInt(atom))
                        .toArray());
    }

    /** The name of each atom of the ground game that is one of the author's. */
    public Map<Integer, Struct> all(int most) {
        Map<Integer, Struct> names = new HashMap<>();
        relations()
                .forEach(relation ->
                        of(relation, atom -> true, most).forEach(named -> names.put(named.atom(), named.name())));
        return names;
    }

    /** The author's relations that depend on the state or the moves. */
    public List<Signature> relations() {
        return firstAtom.keySet().stream()
                .filter(relation ->
                        !relation.isGenerated() && !relation.equals(Keywords.TRUE) && !relation.equals(Keywords.DOES))
                .toList();
    }

    /** The atoms of a relation that are left in the ground game and {@code wanted}; none if there are more than {@code most}. */
    public List<Named> of(Signature relation, IntPredicate wanted, int most) {
        int first = requireNonNull(firstAtom.get(relation));
        int[] rows = IntStream.range(0, database.relation(relation).size())
                .filter(row -> numbers[first + row] >= 0 && wanted.test(numbers[first + row]))
                .toArray();
        return rows.length > most
                ? List.of()
                : Arrays.stream(rows)
                        .mapToObj(row -> new Named(numbers[first + row], database.atom(relation, row)))
                        .toList();
    }
}
