package gdlanalyze.analyses.model.circuit;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Components;
import gdlanalyze.datalog.wellfounded.GroundRules;
import gdlanalyze.datalog.wellfounded.Grouping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compiles a ground game to gates, folding constants, sharing equal gates and factoring common conditions. */
public final class CircuitCompiler {
    private static final int PENDING = -1;

    private final GroundRules rules;
    private final Grouping byHead;
    private final Budget budget;
    private final Aig gates;
    private final int[] firstMove;
    private final MoveSets moveSets;
    private final int[] literalOf;
    private int[] counts = new int[0];

    private CircuitCompiler(GroundGame game, Budget budget) {
        this.rules = game.rules();
        this.byHead = rules.byHead();
        this.budget = budget;
        int inputs = game.fluents().size() + game.moves().size();
        this.gates = new Aig(inputs);
        this.firstMove = new int[game.roles() + 1];
        game.moves().forEach(move -> firstMove[move.role() + 1]++);
        for (int role = 0; role < game.roles(); role++) {
            firstMove[role + 1] += firstMove[role];
        }
        this.moveSets = new MoveSets(gates, game.fluents().size(), firstMove);
        this.literalOf = new int[rules.atoms()];
        Arrays.fill(literalOf, PENDING);
        for (int input = 0; input < inputs; input++) {
            literalOf[game.fluentAtom(0) + input] = gates.input(input);
        }
    }

    public static Circuit compile(GroundGame game, Budget budget) {
        CircuitCompiler compiler = new CircuitCompiler(game, budget);
        Components components = game.rules().components(compiler.byHead, rule -> true);
        for (int c = 0; c < components.count(); c++) {
            compiler.compile(components.members(c));
        }
        compiler.gates.freeze();
        int[] literalOf = compiler.literalOf;
        return new Circuit(
                game,
                compiler.gates,
                compiler.firstMove,
                game.fluents().stream()
                        .mapToInt(fluent -> literalOf[fluent.next()])
                        .toArray(),
                game.moves().stream().mapToInt(move -> literalOf[move.legal()]).toArray(),
                game.goals().stream().mapToInt(goal -> literalOf[goal.atom()]).toArray(),
                literalOf[game.terminal()],
                literalOf);
    }

    private void compile(int[] component) {
        if (literalOf[component[0]] != PENDING) {
            return;
        }
        int[] fedBack = component.length == 1 ? new int[0] : readEarly(component);
        int first = gates.openLoop(fedBack.length);
        for (int i = 0; i < fedBack.length; i++) {
            literalOf[fedBack[i]] = Aig.literal(first + i);
        }
        for (int atom : component) {
            literalOf[atom] = anyOf(bodies(atom));
        }
        if (fedBack.length > 0) {
            gates.closeLoop(
                    first, Arrays.stream(fedBack).map(atom -> literalOf[atom]).toArray());
        }
    }

    /** The atoms of a recursive component that are read before their own turn comes. */
    private int[] readEarly(int[] component) {
        IntHashSet seen = new IntHashSet();
        IntArrayList early = new IntArrayList();
        for (int atom : component) {
            seen.add(atom);
            for (int i = byHead.start(atom); i < byHead.end(atom); i++) {
                for (int at = rules.starts()[byHead.item(i)]; at < rules.starts()[byHead.item(i) + 1]; at++) {
                    int read = GroundRules.atomOf(rules.literals()[at]);
                    if (literalOf[read] == PENDING && seen.add(read)) {
                        early.add(read);
                    }
                }
            }
        }
        return early.toArray();
    }

    private List<int[]> bodies(int atom) {
        List<int[]> bodies = new ArrayList<>();
        for (int i = byHead.start(atom); i < byHead.end(atom); i++) {
            int rule = byHead.item(i);
            int[] body = Arrays.copyOfRange(rules.literals(), rules.starts()[rule], rules.starts()[rule + 1]);
            budget.spend(60L * (body.length + 1));
            boolean useful = true;
            for (int at = 0; at < body.length && useful; at++) {
                int read = GroundRules.atomOf(body[at]);
                body[at] = GroundRules.isNegative(body[at]) ? Aig.not(literalOf[read]) : literalOf[read];
                // A rule that needs its own head adds nothing to the least fixpoint.
                useful = read != atom && body[at] != Aig.FALSE;
            }
            if (useful) {
                bodies.add(without(body, Aig.TRUE));
            }
        }
        return bodies;
    }

    /** The disjunction of conjunctions. Each is filed under its most common literal, which is then factored out. */
    private int anyOf(List<int[]> bodies) {
        if (bodies.size() == 1) {
            return gates.and(bodies.get(0));
        }
        if (bodies.stream().anyMatch(body -> body.length == 0)) {
            return Aig.TRUE;
        }
        IntArrayList alternatives = new IntArrayList();
        groupByCommonLiteral(bodies).forEach((common, group) -> {
            budget.spend(60L * group.size());
            alternatives.add(group.size() == 1 ? gates.and(group.get(0)) : factored(common, group));
        });
        return moveSets.or(alternatives.toArray(), budget);
    }

    private int factored(int common, List<int[]> group) {
        return gates.and(
                common, anyOf(group.stream().map(body -> without(body, common)).toList()));
    }

    private Map<Integer, List<int[]>> groupByCommonLiteral(List<int[]> bodies) {
        if (counts.length < 2 * gates.nodes()) {
            counts = new int[4 * gates.nodes()];
        }
        tally(bodies, 1);
        Map<Integer, List<int[]>> groups = new LinkedHashMap<>();
        for (int[] body : bodies) {
            int common = body[0];
            for (int literal : body) {
                if (counts[literal] > counts[common] || (counts[literal] == counts[common] && literal < common)) {
                    common = literal;
                }
            }
            groups.computeIfAbsent(common, unused -> new ArrayList<>()).add(body);
        }
        tally(bodies, -1);
        return groups;
    }

    private void tally(List<int[]> bodies, int change) {
        for (int[] body : bodies) {
            for (int literal : body) {
                counts[literal] += change;
            }
        }
    }

    private static int[] without(int[] literals, int unwanted) {
        int[] rest = new int[literals.length];
        int length = 0;
        for (int literal : literals) {
            if (literal != unwanted) {
                rest[length++] = literal;
            }
        }
        return length == rest.length ? rest : Arrays.copyOf(rest, length);
    }
}
