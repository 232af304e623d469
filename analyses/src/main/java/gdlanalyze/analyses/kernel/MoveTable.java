package gdlanalyze.analyses.kernel;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What each move of one role does in one turn. With no role, it has one row that stands for every move. */
final class MoveTable {
    final Turn turn;
    final int role;

    /** The move of each row, as a literal of the circuit. */
    final int[] moves;

    /** Any of the moves, as far as the fluents go that it does not touch. */
    final Move untouched;

    private final Frame frame;
    private final OneHot effects;
    private final List<Move> rows = new ArrayList<>();
    private final IntObjectHashMap<BitSet> touching = new IntObjectHashMap<>();
    private final IdentityHashMap<Move.Event, int[]> shown = new IdentityHashMap<>();

    MoveTable(Turn turn, int role) {
        this.turn = turn;
        this.frame = turn.frame;
        this.role = role;
        this.moves = role < 0 ? new int[] {Aig.TRUE} : Formulas.map(turn.options[role], frame.circuit::does);
        int[] none = {};
        this.effects = new OneHot(
                frame.formulas, frame.of(role < 0 ? none : frame.circuit.next()), role < 0 ? none : frame.of(moves));
        this.untouched = move(new IntIntHashMap(), turn.knowing(Aig.TRUE));
    }

    int legal(int row) {
        return role < 0 ? Aig.TRUE : frame.of(frame.circuit.legal()[turn.options[role][row]]);
    }

    /** The rows for which {@link #untouched} may be wrong about some literals. A budget may stop it; it then goes on. */
    BitSet touching(int[] literals) {
        while (role >= 0 && rows.size() < moves.length) {
            IntUnaryOperator known = turn.knowing(legal(rows.size()));
            IntIntHashMap changes = effects.when(frame.of(moves[rows.size()]), known);
            for (int node : changes.keys().toArray()) {
                touching.putIfAbsent(node, new BitSet());
                touching.get(node).set(rows.size());
            }
            rows.add(move(changes, known));
        }
        BitSet found = new BitSet();
        if (role >= 0) {
            frame.circuit.support(literals).stream()
                    .forEach(fluent -> found.or(touching.getOrDefault(Aig.node(frame.next(fluent)), new BitSet())));
        }
        return found;
    }

    Move row(int row) {
        return rows.get(row);
    }

    /** For each row, that its move shows the event and all that it is given. */
    int[] shows(Move.@Nullable Event event) {
        if (event == null) {
            return Formulas.each(moves.length, row -> Aig.TRUE);
        }
        if (!shown.containsKey(event)) {
            int[] given = shows(event.given());
            BitSet touched = touching(event.reads());
            int otherwise = untouched.shows(event);
            IntUnaryOperator own =
                    row -> touched.get(row) && given[row] != Aig.FALSE ? row(row).shows(event) : otherwise;
            shown.put(event, Formulas.each(moves.length, row -> frame.formulas.and(given[row], own.applyAsInt(row))));
        }
        return requireNonNull(shown.get(event));
    }

    private Move move(IntIntHashMap changes, IntUnaryOperator known) {
        return new Move(frame, fluent -> effects.value(frame.next(fluent), changes), known);
    }
}
