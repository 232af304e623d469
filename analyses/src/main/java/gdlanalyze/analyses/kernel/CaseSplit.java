package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Shows that no move has an event, case by case: by whose turn it is, and then by the move of one role. It lists the cases
 * itself, so no hint can hide one. A move touches few fluents, so most cases fold to false.
 */
final class CaseSplit {
    private static final Proof.Case NO_HINT = new Proof.Case(-1, new int[0], 0, new int[0]);

    private final Frame now;
    private final Formulas formulas;
    private final Move anyMove;
    private final List<Turn> turns = new ArrayList<>();
    private final Map<List<Integer>, MoveTable> tables = new HashMap<>();

    /** The moves of one case have the same formula and the same hint. */
    private record Alike(int formula, Proof.Case hint) {}

    CaseSplit(Frame now, int[] turnFluents) {
        this.now = now;
        this.formulas = now.formulas;
        this.anyMove = new Move(now);
        for (int turn = 0; turn < Math.max(1, turnFluents.length); turn++) {
            int own = turn;
            turns.add(new Turn(now, Formulas.each(turnFluents.length, i -> turnFluents[i] ^ (i == own ? 0 : 1))));
        }
    }

    boolean excludes(Move.Event event, Proof.Split split, Facts facts) {
        int noTurn = Aig.not(formulas.any(turns, turn -> turn.when));
        IntSupplier exactly = () -> formulas.and(noTurn, now.plays(), anyMove.showsAll(event));
        boolean excluded = facts.refute(hints(split, -1).getOrDefault(Aig.TRUE, NO_HINT), () -> noTurn, exactly);
        for (int turn = 0; turn < turns.size() && excluded; turn++) {
            excluded = excludes(event, table(turn, split.roles()), hints(split, turn), facts);
        }
        return excluded;
    }

    private boolean excludes(Move.Event event, MoveTable table, IntObjectHashMap<Proof.Case> hints, Facts facts) {
        int[] given = table.shows(event.given());
        BitSet touched = table.touching(event.reads());
        Proof.Case other = hints.getOrDefault(Aig.TRUE, NO_HINT);
        Map<Alike, IntArrayList> cases = new LinkedHashMap<>();
        Function<Alike, IntArrayList> rowsOf = alike -> cases.computeIfAbsent(alike, unused -> new IntArrayList());
        touched.stream().filter(row -> given[row] != Aig.FALSE).forEach(row -> {
            int formula = formulas.and(table.row(row).shows(event), given[row]);
            Proof.Case hint = hints.getOrDefault(table.moves[row], other);
            rowsOf.apply(new Alike(formula, hint)).add(row);
        });
        int untouched = table.untouched.shows(event);
        if (untouched != Aig.FALSE) {
            Map<Proof.Case, IntArrayList> byHint = new LinkedHashMap<>();
            IntStream.range(0, given.length)
                    .filter(row -> !touched.get(row))
                    .forEach(row -> byHint.computeIfAbsent(
                                    hints.getOrDefault(table.moves[row], other), unused -> new IntArrayList())
                            .add(row));
            byHint.forEach((hint, rows) -> {
                int formula = formulas.and(untouched, formulas.or(Formulas.map(rows.toArray(), row -> given[row])));
                rowsOf.apply(new Alike(formula, hint)).addAll(rows);
            });
        }
        Frame frame = table.turn.frame;
        IntUnaryOperator made = row -> formulas.and(table.legal(row), given[row]);
        IntUnaryOperator chooses = role -> role == table.role ? Aig.TRUE : frame.chooses(role);
        return cases.entrySet().stream().allMatch(one -> {
            int effect = formulas.and(one.getKey().formula(), table.turn.when);
            IntSupplier legal = () -> formulas.and(
                    effect,
                    formulas.or(Formulas.map(one.getValue().toArray(), made)),
                    formulas.and(Formulas.each(now.circuit.roles(), chooses)));
            IntSupplier going = () -> formulas.and(legal.getAsInt(), Aig.not(frame.of(now.circuit.terminal())));
            return facts.refute(one.getKey().hint(), () -> effect, legal, going);
        });
    }

    /** The move of a role with one option is a constant, and gives no split. */
    private MoveTable table(int turn, int[] roles) {
        int hinted = turn < roles.length ? roles[turn] : -1;
        int[][] options = turns.get(turn).options;
        int role = hinted >= 0 && hinted < options.length && options[hinted].length > 1 ? hinted : -1;
        return tables.computeIfAbsent(List.of(turn, role), unused -> new MoveTable(turns.get(turn), role));
    }

    /** The hint for each move of a turn, and under {@code TRUE} that for the others. */
    private static IntObjectHashMap<Proof.Case> hints(Proof.Split split, int turn) {
        IntObjectHashMap<Proof.Case> hints = new IntObjectHashMap<>();
        for (Proof.Case hint : split.cases()) {
            if (hint.turn() == turn) {
                Arrays.stream(hint.moves().length == 0 ? new int[] {Aig.TRUE} : hint.moves())
                        .forEach(move -> hints.put(move, hint));
            }
        }
        return hints;
    }
}
