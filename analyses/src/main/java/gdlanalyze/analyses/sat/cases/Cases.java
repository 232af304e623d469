package gdlanalyze.analyses.sat.cases;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/**
 * Splits a question about one move into cases: by whose turn it is, and then by the move of one role. A move touches
 * few fluents, so most cases vanish when constants are folded, and the rest are small. Asked whole, the same question
 * costs a solver a pass over all the circuit for every move.
 */
public final class Cases {
    private static final int FEW_BRANCHES = 8;

    private final Circuit circuit;
    private final FormulaStore logic = new FormulaStore();
    private final TimeFrame now;
    private final int[] turnFluents;
    private final List<Turn> turns = new ArrayList<>();

    /** What the event and the restriction come to for some moves. */
    private record Alike(int event, int allowed) {}

    /** {@code turnFluents} are literals of which just one should hold at a time. If not, questions are only harder. */
    public Cases(Circuit circuit, int... turnFluents) {
        this.circuit = circuit;
        this.now = TimeFrame.any(logic, circuit);
        this.turnFluents = Arrays.stream(turnFluents).distinct().toArray();
    }

    public Circuit circuit() {
        return circuit;
    }

    public int[] turnFluents() {
        return turnFluents.clone();
    }

    /** The state from which the move is made. */
    public TimeFrame now() {
        return now;
    }

    /** Branches that cover every legal joint move that the restriction allows and that shows the event. */
    public Branches of(Event event, Restriction restriction, Budget budget) {
        return of(event, restriction, event.readsFluentsOnly(circuit) && restriction.readsFluentsOnly(circuit), budget);
    }

    /** One branch for each turn. */
    public Branches byTurn(Event event, Budget budget) {
        return of(event, new Restriction(), false, budget);
    }

    private Branches of(Event event, Restriction restriction, boolean plain, Budget budget) {
        List<Branch> branches = new ArrayList<>();
        IntArrayList roles = new IntArrayList();
        if (turnFluents.length > 0) {
            int[] literals = now.literals(turnFluents);
            int noTurn = Aig.not(logic.and(logic.or(literals), logic.atMostOne(literals)));
            IntSupplier exact =
                    () -> logic.and(noTurn, now.stepping(), event.in(now.step()), restriction.in(now.step()));
            branches.add(Branch.whole(new Branch.Place(-1), noTurn, exact, model -> now.moves(1, model)));
        }

        for (Turn turn : turns(budget)) {
            List<Integer> own = plain ? turn.movers(event) : List.of();
            List<Integer> movers = plain && own.isEmpty() ? restriction.movers(turn) : own;
            // Where other roles choose too, each case is about as hard as the whole.
            Optional<List<Branch>> byMove = movers.stream()
                    .findFirst()
                    .flatMap(role -> turn.table(role, budget))
                    .flatMap(table -> split(
                            event,
                            restriction.in(table, budget),
                            table,
                            movers.size() > 1 ? FEW_BRANCHES : Integer.MAX_VALUE,
                            budget));
            roles.add(byMove.isPresent() ? movers.get(0) : -1);
            if (byMove.isPresent()) {
                branches.addAll(byMove.get());
            } else {
                int loose = turn.step()
                        .loosely(new Event(event.reads(), step -> logic.and(event.in(step), restriction.in(step))));
                branches.add(turn.branch(
                        new int[0], loose, role -> true, () -> Aig.TRUE, turn::joint, Optional.empty(), List::of));
            }
            budget.spend(2000 + logic.takeWork());
        }
        branches.removeIf(branch -> branch.loose() == Aig.FALSE);
        return new Branches(roles.toArray(), branches);
    }

    /** None if there would be more than {@code most}. */
    private Optional<List<Branch>> split(Event event, int[] allowed, MoveTable table, int most, Budget budget) {
        BitSet touching = table.touching(event.reads());
        Map<Alike, IntArrayList> alike = new LinkedHashMap<>();
        for (int row = touching.nextSetBit(0); row >= 0; row = touching.nextSetBit(row + 1)) {
            int loose = allowed[row] == Aig.FALSE ? Aig.FALSE : table.step(row).loosely(event);
            if (loose != Aig.FALSE) {
                alike.computeIfAbsent(new Alike(loose, allowed[row]), unused -> new IntArrayList())
                        .add(row);
            }
            budget.spend(logic.takeWork() + 200 + 10L * event.reads().length);
            if (alike.size() > most) {
                return Optional.empty();
            }
        }
        List<Branch> branches = new ArrayList<>();
        alike.forEach((same, rows) ->
                branches.add(table.branch(table.literals(rows.toArray()), same.event(), rows.toArray(), allowed)));
        int loose = table.untouched().loosely(event);
        if (loose != Aig.FALSE) {
            int[] others = IntStream.range(0, table.rows())
                    .filter(row -> !touching.get(row) && allowed[row] != Aig.FALSE)
                    .toArray();
            branches.add(table.branch(new int[0], loose, others, allowed));
        }
        return Optional.of(branches);
    }

    private List<Turn> turns(Budget budget) {
        while (turns.size() < Math.max(1, turnFluents.length)) {
            IntIntHashMap values = new IntIntHashMap();
            int[] conditions = new int[turnFluents.length];
            for (int i = 0; i < turnFluents.length; i++) {
                int sign = i == turns.size() ? 0 : 1;
                values.put(turnFluents[i] & ~1, Aig.TRUE ^ sign ^ (turnFluents[i] & 1));
                conditions[i] = now.literal(turnFluents[i]) ^ sign;
            }
            turns.add(new Turn(turns.size(), circuit, now, logic.and(conditions), values));
            budget.spend(logic.takeWork());
        }
        return turns;
    }
}
