package gdlanalyze.analyses.sat.cases;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.encoding.Cofactors;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** What each move of one role does in one turn: the few fluents that it touches, and what its being legal implies. */
final class MoveTable {
    private static final long WORK_PER_MOVE = 100_000;
    private static final int FEW_MOVES = 8;
    private static final long SPARE_WORK = 100_000_000;

    private final Turn turn;
    private final int role;
    private final int[] moves;
    private final Cofactors cofactors;
    private final ImpliedLiterals necessities;
    // The next value of each fluent after a move that does not touch it.
    private final int[] base;
    private final BitSet alwaysChanging = new BitSet();
    private final List<Row> rows = new ArrayList<>();
    private final IntArrayList[] touching;
    private long work;

    /** The fluents and the known literals are sorted. */
    private record Row(int[] fluents, int[] values, int[] known) {}

    MoveTable(Turn turn, int role) {
        Circuit circuit = turn.circuit;
        this.turn = turn;
        this.role = role;
        this.moves = turn.options(role);
        this.cofactors = new Cofactors(
                logic(),
                turn.frame.literals(circuit.next()),
                turn.frame.literals(Arrays.stream(moves).map(circuit::does).toArray()));
        this.necessities = new ImpliedLiterals(logic());
        this.base = IntStream.range(0, circuit.fluents()).map(cofactors::base).toArray();
        this.touching = new IntArrayList[base.length];
        for (int fluent = 0; fluent < base.length; fluent++) {
            touching[fluent] = new IntArrayList(0);
            alwaysChanging.set(fluent, base[fluent] != turn.frame.literal(circuit.holds(fluent)));
        }
    }

    FormulaStore logic() {
        return turn.frame.logic();
    }

    int rows() {
        return moves.length;
    }

    /** Goes on from where a budget stopped it, and says whether the table is complete. */
    boolean fill(Budget budget) {
        while (rows.size() < moves.length && work < SPARE_WORK + WORK_PER_MOVE * rows.size()) {
            int move = moves[rows.size()];
            int[] known = necessities.of(turn.legal(move));
            IntIntHashMap effects = cofactors.when(
                    turn.frame.literal(turn.circuit.does(move)), literal -> turn.simplify(literal, known));
            int[] fluents = effects.keys().toArray();
            Arrays.sort(fluents);
            for (int fluent : fluents) {
                touching[fluent].add(rows.size());
            }
            rows.add(new Row(fluents, Arrays.stream(fluents).map(effects::get).toArray(), known));
            long done = 1000 + cofactors.takeWork();
            work += done;
            budget.spend(done);
        }
        return rows.size() == moves.length;
    }

    /** The rows whose moves touch one of some fluents, given as literals. */
    BitSet touching(int[] literals) {
        BitSet found = new BitSet();
        for (int literal : literals) {
            IntArrayList list = touching[fluentOf(literal)];
            for (int i = 0; i < list.size(); i++) {
                found.set(list.get(i));
            }
        }
        return found;
    }

    /** The move of a row. It knows of fluents only. */
    CaseStep step(int row) {
        return step(rows.get(row));
    }

    /** Any move, as far as fluents go that it does not touch. */
    CaseStep untouched() {
        return step(new Row(new int[0], new int[0], new int[0]));
    }

    /** The circuit's literals for the moves of some rows. */
    int[] literals(int[] among) {
        return Arrays.stream(among).map(row -> turn.circuit.does(moves[row])).toArray();
    }

    /** That a literal holds, and the move is that of one of some rows, each under a condition of its own. */
    Branch branch(int[] named, int shared, int[] among, int[] conditions) {
        int loose = logic().and(
                        shared,
                        logic().or(Arrays.stream(among)
                                .map(row -> conditions[row])
                                .toArray()));
        IntUnaryOperator allowed = row -> logic().and(turn.legal(moves[row]), conditions[row]);
        return turn.branch(
                named,
                loose,
                other -> other != role,
                () -> logic().or(Arrays.stream(among).map(allowed).toArray()),
                model -> {
                    int[] joint = turn.joint(model);
                    joint[role] = moves[
                            Arrays.stream(among)
                                    .filter(row -> model.test(allowed.applyAsInt(row)))
                                    .findFirst()
                                    .orElse(among[0])];
                    return joint;
                },
                among.length > FEW_MOVES
                        ? Optional.of(() -> branch(named, shared, new int[] {among[among.length / 2]}, conditions))
                        : Optional.empty(),
                () -> parts(shared, among, conditions));
    }

    private List<Branch> parts(int shared, int[] among, int[] conditions) {
        int count = among.length < 2 ? 0 : Math.min(FEW_MOVES, among.length);
        return IntStream.range(0, count)
                .mapToObj(part ->
                        Arrays.copyOfRange(among, among.length * part / count, among.length * (part + 1) / count))
                .map(some -> branch(literals(some), shared, some, conditions))
                .toList();
    }

    private CaseStep step(Row row) {
        return new CaseStep(
                turn,
                row.known(),
                literal -> {
                    int at = Arrays.binarySearch(row.fluents(), fluentOf(literal));
                    return (at < 0 ? base[fluentOf(literal)] : row.values()[at]) ^ (literal & 1);
                },
                literal -> alwaysChanging.get(fluentOf(literal))
                        || Arrays.binarySearch(row.fluents(), fluentOf(literal)) >= 0);
    }

    private static int fluentOf(int literal) {
        return Aig.node(literal) - 1;
    }
}
