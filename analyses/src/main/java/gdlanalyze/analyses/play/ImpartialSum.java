package gdlanalyze.analyses.play;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.infer.decompose.Decomposition;
import gdlanalyze.analyses.infer.decompose.Split;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.play.machine.Node;
import gdlanalyze.analyses.play.machine.Stepper;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Sat;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Solves a sum of impartial games, in which the last to move wins, by Grundy numbers. The parts must be proved independent.
 * Each is then listed alone, and the solver confirms the rest of the form for every combination of their states.
 */
public final class ImpartialSum {
    private static final int MAX_STATES = 5000;
    private static final int MAX_LINE = 2000;

    /** The game is not of this form. */
    private static final class Unfit extends RuntimeException {
        Unfit() {
            super(null, null, false, false);
        }
    }

    private final Split split;
    private final Circuit circuit;
    private final Stepper stepper;
    private final Budget budget;
    private final BitSet root;
    private final List<BitSet> turns = new ArrayList<>();
    private final List<Map<BitSet, Integer>> numbers = new ArrayList<>();
    private final List<Set<BitSet>> finished = new ArrayList<>();
    private final int first;

    private ImpartialSum(Split split, long[] state, Budget budget) {
        this.split = split;
        this.circuit = split.circuit();
        this.stepper = new Stepper(circuit);
        this.budget = budget;
        this.root = BitSet.valueOf(state);
        Node start = stepper.inspect(state);
        this.first = Arrays.stream(start.legal()[0]).allMatch(split::isIdle) ? 1 : 0;
        turns.add(only(state, split.shared()));
        turns.add(only(stepper.children(start, budget).get(0).state(), split.shared()));
    }

    /** None if the game is not of this form. */
    public static Optional<Solution> solve(Split split, long[] state, Budget budget) {
        boolean oneAtATime = IntStream.range(0, split.circuit().moves())
                .allMatch(move -> Arrays.stream(split.classes())
                                .filter(classes -> classes[move] != Split.IDLE)
                                .count()
                        <= 1);
        if (split.kind() != Decomposition.Kind.CHOICE
                || !split.evidence().isProved()
                || split.circuit().roles() != 2
                || !oneAtATime) {
            return Optional.empty();
        }
        try {
            return Optional.of(new ImpartialSum(split, state, budget).solve());
        } catch (Unfit unfit) {
            return Optional.empty();
        }
    }

    private Solution solve() {
        for (int part = 0; part < split.parts().size(); part++) {
            numbers.add(new HashMap<>());
            finished.add(new HashSet<>());
            grundy(part, only(words(root), split.parts().get(part)));
        }
        Node start = stepper.inspect(words(root));
        IntArrayList line = new IntArrayList();
        Node at = start;
        for (; !at.stops() && line.size() < MAX_LINE; line.add(at.joint())) {
            at = stepper.children(at, budget).stream()
                    .min(Comparator.comparing(child -> sum(child) != 0))
                    .orElseThrow();
        }
        int loser = (first + line.size() / 2) % 2;
        int won = at.terminal() ? at.scores()[1 - loser] : -1;
        int lost = at.terminal() ? at.scores()[loser] : -1;
        require(lost >= 0 && won > lost);
        confirm(won, lost);
        BiFunction<Integer, Boolean, Solution.Bounds> score = (role, firstWins) ->
                (role == first) == firstWins ? new Solution.Bounds(won, won) : new Solution.Bounds(lost, lost);
        boolean wins = sum(start) != 0;
        List<Node> children = stepper.children(start, budget);
        List<Solution.MoveValue> moves = new ArrayList<>();
        for (int role = 0; role < 2; role++) {
            int mover = role;
            for (int move : start.legal()[role]) {
                boolean keeps = children.stream().anyMatch(child -> child.joint()[mover] == move && sum(child) == 0);
                moves.add(new Solution.MoveValue(
                        role,
                        circuit.game().moves().get(move).term(),
                        score.apply(role, keeps),
                        line.get(role) == move ? 1 : 0));
            }
        }
        List<Solution.Bounds> bounds = List.of(score.apply(0, wins), score.apply(1, wins));
        return new Solution(
                true,
                Solution.Method.GRUNDY,
                bounds,
                bounds.stream().map(known -> (double) known.least()).toList(),
                Optional.of(bounds.get(0).least() == won ? Solution.Outcome.WON : Solution.Outcome.LOST),
                moves,
                circuit.play(line.toArray(), OptionalInt.empty()),
                List.of("the Grundy numbers of the sub-games are "
                        + IntStream.range(0, numbers.size())
                                .mapToObj(part -> String.valueOf(number(part, start)))
                                .collect(Collectors.joining(", "))));
    }

    private int number(int part, Node node) {
        Integer number = numbers.get(part).get(only(node.state(), split.parts().get(part)));
        require(number != null);
        return requireNonNull(number);
    }

    private int sum(Node node) {
        return IntStream.range(0, numbers.size())
                .map(part -> number(part, node))
                .reduce(0, (a, b) -> a ^ b);
    }

    private int grundy(int part, BitSet local) {
        Integer known = numbers.get(part).putIfAbsent(local, -1);
        if (known != null) {
            require(known >= 0);
            return known;
        }
        require(numbers.get(part).size() <= MAX_STATES);
        Set<BitSet> options = options(part, local, 0);
        require(options.equals(options(part, local, 1)));
        BitSet reached = new BitSet();
        options.forEach(option -> reached.set(grundy(part, option)));
        if (options.isEmpty()) {
            finished.get(part).add(local);
        }
        numbers.get(part).put(local, reached.nextClearBit(0));
        return reached.nextClearBit(0);
    }

    /** What the mover can make of a part on one of the two turns, with the other parts as they are at the root. */
    private Set<BitSet> options(int part, BitSet local, int turn) {
        BitSet fluents = split.parts().get(part);
        BitSet state = (BitSet) root.clone();
        state.andNot(fluents);
        state.andNot(split.shared());
        state.or(local);
        state.or(turns.get(turn));
        Set<BitSet> options = new HashSet<>();
        for (Node child : stepper.children(stepper.inspect(words(state)), budget)) {
            boolean own = split.classes()[part][child.joint()[(first + turn) % 2]] != Split.IDLE;
            require(only(child.state(), split.shared()).equals(turns.get(1 - turn))
                    && (own || only(child.state(), fluents).equals(local)));
            if (own) {
                options.add(only(child.state(), fluents));
            }
        }
        return options;
    }

    /** The game must end exactly when all parts are finished, with fixed scores, and until then the mover must move in a part. */
    private void confirm(int won, int lost) {
        FormulaStore logic = new FormulaStore();
        Sat sat = new Sat(logic);
        TimeFrame frame = TimeFrame.any(logic, circuit);
        BiFunction<BitSet, Collection<BitSet>, Integer> isOneOf = (fluents, states) -> logic.or(
                states.stream().mapToInt(state -> frame.matches(fluents, state)).toArray());
        BiFunction<Integer, IntPredicate, Integer> canPlay =
                (role, wanted) -> logic.or(IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1])
                        .filter(wanted)
                        .map(move -> frame.literal(circuit.legal()[move]))
                        .toArray());
        int[] over = new int[numbers.size()];
        for (int part = 0; part < over.length; part++) {
            sat.add(isOneOf.apply(split.parts().get(part), numbers.get(part).keySet()));
            over[part] = isOneOf.apply(split.parts().get(part), finished.get(part));
        }
        int terminal = frame.literal(circuit.terminal());
        require(!turns.get(0).equals(turns.get(1)));
        for (int turn = 0; turn < 2; turn++) {
            int mover = (first + turn) % 2;
            IntArrayList ending = IntArrayList.from(Aig.negated(over));
            for (int goal = 0; goal < circuit.goals().length; goal++) {
                GroundGame.Goal given = circuit.game().goals().get(goal);
                ending.add(frame.literal(circuit.goals()[goal])
                        ^ (given.value().name().equals(String.valueOf(given.role() == mover ? lost : won)) ? 1 : 0));
            }
            require(IntStream.range(0, 2)
                    .allMatch(role -> Arrays.stream(circuit.goalsOf(role))
                            .anyMatch(goal -> circuit.game()
                                    .goals()
                                    .get(goal)
                                    .value()
                                    .name()
                                    .equals(String.valueOf(role == mover ? lost : won)))));
            IntArrayList playing = IntArrayList.from(
                    logic.and(over),
                    canPlay.apply(mover, split::isIdle),
                    canPlay.apply(1 - mover, move -> !split.isIdle(move)),
                    Aig.not(canPlay.apply(1 - mover, split::isIdle)));
            for (int part = 0; part < over.length; part++) {
                int[] classes = split.classes()[part];
                int open = canPlay.apply(mover, move -> classes[move] != Split.IDLE);
                playing.add(logic.and(open, over[part]), logic.and(Aig.not(open), Aig.not(over[part])));
            }
            int now = isOneOf.apply(split.shared(), List.of(turns.get(turn)));
            require(!sat.isSatisfiable(budget, now, terminal, logic.or(ending.toArray()))
                    && !sat.isSatisfiable(budget, now, Aig.not(terminal), logic.or(playing.toArray())));
        }
    }

    private long[] words(BitSet state) {
        return Arrays.copyOf(state.toLongArray(), circuit.stateWords());
    }

    private static BitSet only(long[] state, BitSet fluents) {
        BitSet part = BitSet.valueOf(state);
        part.and(fluents);
        return part;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new Unfit();
        }
    }
}
