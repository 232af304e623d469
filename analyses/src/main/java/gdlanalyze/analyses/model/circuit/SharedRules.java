package gdlanalyze.analyses.model.circuit;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Components;
import gdlanalyze.datalog.wellfounded.GroundRules;
import gdlanalyze.datalog.wellfounded.Grouping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Ground rules under structural hashing: atoms with equal definitions are one atom, and so are those of equal recursive
 * components. A literal is as in an {@link Aig}, over atoms, so 0 is false and 1 is true.
 */
final class SharedRules {
    private static final int COLOURING_ROUNDS = 8;
    private static final int END_OF_BODY = Integer.MAX_VALUE;
    private static final int END_OF_ATOM = Integer.MIN_VALUE;

    private final GroundRules.Writer writer = new GroundRules.Writer(16, 16);
    // The first atom of each definition. In one, the atom of rank r in its own component is -1 - r.
    private final Map<IntArrayList, Integer> defined = new HashMap<>();
    private final BitSet ofMoves = new BitSet();
    private final Budget budget;
    private int atoms;

    /** The atoms before {@code firstDerived} are the constants and the inputs, of which the moves come last. */
    SharedRules(int firstMove, int firstDerived, Budget budget) {
        this.budget = budget;
        this.atoms = firstDerived;
        ofMoves.set(firstMove, firstDerived);
        writer.endRule(GroundGame.TRUE);
    }

    boolean readsMoves(int literal) {
        return ofMoves.get(Aig.node(literal));
    }

    int atoms() {
        return atoms;
    }

    GroundRules finish() {
        return writer.finish(atoms);
    }

    /**
     * Adds the rules of a game, and gives the literal for each of its atoms.
     *
     * @param input the literal for each of its fluent and move atoms
     * @param standIn given a derived atom and its literal, the literal that the rules outside its own component read instead
     */
    int[] add(GroundGame game, IntUnaryOperator input, IntBinaryOperator standIn) {
        GroundRules rules = game.rules();
        Grouping byHead = rules.byHead();
        int[] own = new int[rules.atoms()];
        Arrays.setAll(
                own,
                atom -> atom < GroundGame.FIRST_FLUENT
                        ? atom
                        : atom < game.firstDerived() ? input.applyAsInt(atom) : Aig.FALSE);
        int[] read = own.clone();
        Components components = rules.components(byHead, rule -> true);
        for (int c = 0; c < components.count(); c++) {
            int[] members = components.members(c);
            if (members[0] >= game.firstDerived()) {
                IntStream.range(0, members.length).forEach(i -> read[members[i]] = -1 - i);
                List<List<int[]>> bodies = Arrays.stream(members)
                        .mapToObj(atom -> bodies(rules, byHead, atom, read))
                        .toList();
                int[] literals = members.length == 1 ? new int[] {anyOf(bodies.get(0))} : recursion(bodies);
                for (int i = 0; i < members.length; i++) {
                    own[members[i]] = literals[i];
                    read[members[i]] = standIn.applyAsInt(members[i], literals[i]);
                }
            }
        }
        return own;
    }

    /** A disjunction of conjunctions. The result is a constant or a positive literal. */
    int anyOf(List<int[]> conjunctions) {
        List<int[]> bodies = normal(
                conjunctions.stream().map(Aig::simplify).filter(body -> body.length != 1 || body[0] != Aig.FALSE));
        if (bodies.isEmpty() || bodies.get(0).length == 0) {
            return bodies.isEmpty() ? Aig.FALSE : Aig.TRUE;
        }
        boolean isAlias = bodies.size() == 1 && bodies.get(0).length == 1 && !Aig.isNegated(bodies.get(0)[0]);
        return isAlias ? bodies.get(0)[0] : Aig.literal(intern(List.of(bodies)));
    }

    /** A body that needs its own head adds nothing to the least fixpoint. No body negates an atom of its own component. */
    private List<int[]> bodies(GroundRules rules, Grouping byHead, int atom, int[] read) {
        List<int[]> bodies = new ArrayList<>();
        for (int i = byHead.start(atom); i < byHead.end(atom); i++) {
            int[] body = Arrays.copyOfRange(
                    rules.literals(), rules.starts()[byHead.item(i)], rules.starts()[byHead.item(i) + 1]);
            budget.spend(100 + 40L * body.length);
            boolean useful = true;
            for (int at = 0; at < body.length; at++) {
                useful &= GroundRules.atomOf(body[at]) != atom;
                body[at] = read[GroundRules.atomOf(body[at])] ^ (body[at] & 1);
                useful &= body[at] != Aig.FALSE;
            }
            if (useful) {
                bodies.add(body);
            }
        }
        return bodies;
    }

    /** Ranks the atoms by colour refinement, which ignores their order. A tie may hide that two components are equal, and no more. */
    private int[] recursion(List<List<int[]>> bodies) {
        long[] colours = new long[bodies.size()];
        for (int round = 0; round < COLOURING_ROUNDS; round++) {
            long[] before = colours.clone();
            Arrays.setAll(
                    colours,
                    atom -> bodies.get(atom).stream()
                            .mapToLong(body -> BitMixer.mix64(Arrays.stream(body)
                                    .filter(literal -> literal != Aig.TRUE)
                                    .distinct()
                                    .mapToLong(literal -> BitMixer.mix64(literal < 0 ? ~before[-1 - literal] : literal))
                                    .sum()))
                            .distinct()
                            .sum());
            budget.spend(300L * bodies.stream().mapToInt(List::size).sum());
        }
        List<Integer> order = IntStream.range(0, bodies.size())
                .boxed()
                .sorted(Comparator.comparingLong(atom -> colours[atom]))
                .toList();
        int[] ranks = new int[order.size()];
        IntStream.range(0, ranks.length).forEach(rank -> ranks[order.get(rank)] = rank);
        int first = intern(order.stream()
                .map(atom -> normal(bodies.get(atom).stream()
                        .map(body -> Arrays.stream(body)
                                .filter(literal -> literal != Aig.TRUE)
                                .map(literal -> literal < 0 ? -1 - ranks[-1 - literal] : literal)
                                .distinct()
                                .sorted()
                                .toArray())))
                .toList());
        return Arrays.stream(ranks).map(rank -> Aig.literal(first + rank)).toArray();
    }

    private static List<int[]> normal(Stream<int[]> bodies) {
        return List.copyOf(bodies.collect(Collectors.toCollection(() -> new TreeSet<>(Arrays::compare))));
    }

    /** The first of the atoms that have these bodies. */
    private int intern(List<List<int[]>> component) {
        IntArrayList key = new IntArrayList();
        for (List<int[]> bodies : component) {
            for (int[] body : bodies) {
                key.add(body);
                key.add(END_OF_BODY);
            }
            key.add(END_OF_ATOM);
        }
        budget.spend(300 + 30L * key.size());
        return defined.computeIfAbsent(key, unused -> write(component));
    }

    private int write(List<List<int[]>> component) {
        int first = atoms;
        boolean moves = false;
        for (List<int[]> bodies : component) {
            for (int[] body : bodies) {
                for (int literal : body) {
                    writer.literal(literal < 0 ? GroundRules.positive(first - 1 - literal) : literal);
                    moves |= literal >= 0 && readsMoves(literal);
                }
                writer.endRule(atoms);
            }
            atoms++;
        }
        ofMoves.set(first, atoms, moves);
        return first;
    }
}
