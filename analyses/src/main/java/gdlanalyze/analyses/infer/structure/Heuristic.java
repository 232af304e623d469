package gdlanalyze.analyses.infer.structure;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Estimates how far a state is from one in which a role ends with its best goal: a sum over what must all hold, and a
 * minimum over alternatives. It is a guide for search, and no bound.
 *
 * @param nodes the expression; each reads only earlier ones, and the last is the whole
 */
public record Heuristic(int role, List<Node> nodes) {
    private static final int MAX_OPERANDS = 8000;
    private static final int MAX_GROUP = 200;

    /** A part of the expression. */
    public sealed interface Node {}

    /** The sum of other nodes, or else their minimum. */
    public record Combination(boolean sum, int[] operands) implements Node {}

    /** The cost of the first of some fluents that holds, or else {@code otherwise}. */
    public record Lookup(int[] fluents, List<Struct> terms, int[] costs, int otherwise) implements Node {}

    /** The estimate for a packed state. {@code scratch} has room for each node. */
    public int distance(long[] state, int[] scratch) {
        for (int n = 0; n < nodes.size(); n++) {
            int value;
            if (nodes.get(n) instanceof Lookup lookup) {
                int at = 0;
                while (at < lookup.fluents().length && !Circuit.has(state, lookup.fluents()[at])) {
                    at++;
                }
                value = at < lookup.fluents().length ? lookup.costs()[at] : lookup.otherwise();
            } else {
                Combination combination = (Combination) nodes.get(n);
                value = combination.sum() ? 0 : Short.MAX_VALUE;
                for (int operand : combination.operands()) {
                    value = combination.sum()
                            ? Math.min(Short.MAX_VALUE, value + scratch[operand])
                            : Math.min(value, scratch[operand]);
                }
            }
            scratch[n] = value;
        }
        return scratch[nodes.size() - 1];
    }

    /** Makes the heuristics of one game. */
    static final class Builder {
        private final Circuit circuit;
        private final Transitions seen;
        private final IntObjectHashMap<List<List<Family.Member>>> groupsOf = new IntObjectHashMap<>();

        Builder(Circuit circuit, List<List<Family.Member>> groups, Transitions seen) {
            this.circuit = circuit;
            this.seen = seen;
            for (List<Family.Member> group : groups) {
                for (Family.Member member : group) {
                    groupsOf.putIfAbsent(member.holds(), new ArrayList<>());
                    groupsOf.get(member.holds()).add(group);
                }
            }
        }

        Heuristic of(int role) {
            Aig gates = circuit.gates();
            int best = Arrays.stream(circuit.goalsOf(role))
                    .boxed()
                    .max(Comparator.comparingInt(goal -> Scores.number(
                                    circuit.game().goals().get(goal).value())
                            .orElse(-1)))
                    .map(goal -> circuit.goals()[goal])
                    .orElse(Aig.TRUE);
            int target = gates.and(best, circuit.terminal());
            // Breadth first, so that a cone that is too large loses its deepest parts.
            IntArrayList found = IntArrayList.from(target);
            IntHashSet known = IntHashSet.from(target);
            IntHashSet opened = new IntHashSet();
            for (int i = 0, size = 0; i < found.size(); i++) {
                int[] children = children(found.get(i));
                if (children.length > 0 && size + children.length <= MAX_OPERANDS) {
                    size += children.length;
                    opened.add(found.get(i));
                    Arrays.stream(children).filter(known::add).forEach(found::add);
                }
            }
            int[] literals = Arrays.stream(found.toArray()).sorted().toArray();
            return new Heuristic(
                    role,
                    Arrays.stream(literals)
                            .<Node>mapToObj(literal -> !opened.contains(literal)
                                    ? leaf(literal)
                                    : new Combination(
                                            !Aig.isNegated(literal),
                                            Arrays.stream(children(literal))
                                                    .map(child -> Arrays.binarySearch(literals, child))
                                                    .toArray()))
                            .toList());
        }

        private int[] children(int literal) {
            return Arrays.stream(circuit.gates().operands(Aig.node(literal)))
                    .map(operand -> operand ^ (literal & 1))
                    .toArray();
        }

        /** A wanted value of a group is as far away as play needs changes to get there. Time passes by itself, and costs nothing. */
        private Lookup leaf(int literal) {
            int fluent = Aig.node(literal) - 1;
            List<List<Family.Member>> groups = groupsOf.getOrDefault(literal & ~1, List.of());
            if (fluent < 0
                    || fluent >= circuit.fluents()
                    || groups.stream().anyMatch(group -> Clocks.looksLikeACounter(group, seen))) {
                return new Lookup(new int[0], List.of(), new int[0], fluent < 0 || fluent >= circuit.fluents() ? 1 : 0);
            }
            Map<Family.Member, Integer> steps = groups.stream()
                    .filter(group -> !Aig.isNegated(literal) && group.size() <= MAX_GROUP)
                    .map(group -> stepsTo(literal, group))
                    .max(Comparator.comparingInt(costs -> Collections.max(costs.values())))
                    .filter(costs -> Collections.max(costs.values()) > 1)
                    .orElse(Map.of());
            if (steps.isEmpty()) {
                return new Lookup(
                        new int[] {fluent},
                        List.of(circuit.game().fluents().get(fluent).term()),
                        new int[] {literal & 1},
                        ~literal & 1);
            }
            return new Lookup(
                    steps.keySet().stream()
                            .mapToInt(member -> Aig.node(member.holds()) - 1)
                            .toArray(),
                    steps.keySet().stream().map(Family.Member::term).toList(),
                    steps.values().stream().mapToInt(Integer::intValue).toArray(),
                    Collections.max(steps.values()) + 1);
        }

        private Map<Family.Member, Integer> stepsTo(int literal, List<Family.Member> group) {
            Map<Family.Member, Integer> steps = new LinkedHashMap<>();
            List<Family.Member> layer =
                    group.stream().filter(member -> member.holds() == literal).toList();
            for (int depth = 0; !layer.isEmpty(); depth++) {
                int cost = depth;
                List<Family.Member> reached = layer;
                reached.forEach(member -> steps.put(member, cost));
                layer = group.stream()
                        .filter(member -> member.holds() != Aig.TRUE
                                && !steps.containsKey(member)
                                && !Collections.disjoint(seen.after(member), reached))
                        .toList();
            }
            return steps;
        }
    }
}
