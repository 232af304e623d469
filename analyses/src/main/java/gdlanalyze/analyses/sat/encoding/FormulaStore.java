package gdlanalyze.analyses.sat.encoding;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.DiagramSolver;
import gdlanalyze.analyses.sat.Exclusions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Formulas over free variables, from which any number of solvers take just what their questions need. Equal formulas
 * are one literal, coded as in {@link Aig}. It belongs to one thread.
 */
public final class FormulaStore {
    private static final int PAIRWISE = 5;
    private static final int GATE_COST = 100;
    private static final int OPERAND_COST = 15;

    private final Aig gates = new Aig(0);
    private final BitSet usual = new BitSet();
    private final BitSet defined = new BitSet();

    private final IntObjectHashMap<Definition> definitions = new IntObjectHashMap<>();
    private final Exclusions exclusions = new Exclusions();
    private final Unary unary = new Unary(this);
    private int[] visits = new int[0];
    private int visit;
    private long work;

    /** Clauses that come with a node, and literals among which a solver should choose early. */
    record Definition(List<int[]> clauses, int[] choice) {}

    /** A solver tries the usual value first, which keeps its models close to a real state. */
    public int variable(boolean usually) {
        int literal = gates.free();
        usual.set(Aig.node(literal), usually);
        return literal;
    }

    public int and(int... literals) {
        work += GATE_COST + (long) OPERAND_COST * literals.length;
        int nodes = gates.nodes();
        int result = gates.and(literals);
        if (gates.nodes() > nodes) {
            boolean all = true;
            for (int literal : literals) {
                all &= isUsual(literal);
            }
            usual.set(nodes, all);
        }
        return result;
    }

    public int or(int... literals) {
        return Aig.not(and(Aig.negated(literals)));
    }

    public int same(int one, int other) {
        return one == other ? Aig.TRUE : or(and(one, other), and(Aig.not(one), Aig.not(other)));
    }

    /** True exactly if no two of the literals are. */
    public int atMostOne(int... literals) {
        int[] open =
                Arrays.stream(literals).filter(literal -> literal != Aig.FALSE).toArray();
        return exclusions.add(noTwo(open), open);
    }

    /** Two differ in their row or column of a square. */
    private int noTwo(int[] open) {
        IntArrayList parts = new IntArrayList();
        if (open.length <= PAIRWISE) {
            for (int a = 0; a < open.length; a++) {
                for (int b = 0; b < a; b++) {
                    parts.add(Aig.not(and(open[a], open[b])));
                }
            }
            return and(parts.toArray());
        }
        int side = (int) Math.ceil(Math.sqrt(open.length));
        int[][] rows = new int[side][side];
        int[][] columns = new int[side][side];
        for (int i = 0; i < open.length; i++) {
            rows[i / side][i % side] = open[i];
            columns[i % side][i / side] = open[i];
        }
        return and(
                atMostOne(Arrays.stream(rows).mapToInt(this::or).toArray()),
                atMostOne(Arrays.stream(columns).mapToInt(this::or).toArray()));
    }

    public Unary unary() {
        return unary;
    }

    /** The operands of a gate, which is their conjunction; none for a variable. */
    public int[] operands(int node) {
        return gates.operands(node);
    }

    public boolean isVariable(int node) {
        return gates.arity(node) == 0;
    }

    /** The nodes that a solver needs for the literals. */
    public int[] cone(int... literals) {
        if (visits.length < gates.nodes()) {
            visits = new int[2 * gates.nodes()];
        }
        visit++;
        IntArrayList cone = new IntArrayList();
        meet(literals, cone);
        for (int i = 0; i < cone.size(); i++) {
            int node = cone.get(i);
            for (int operand = 0; operand < gates.arity(node); operand++) {
                meet(gates.operand(node, operand), cone);
            }
            if (defined.get(node)) {
                definitions.get(node).clauses().forEach(clause -> meet(clause, cone));
            }
        }
        return cone.toArray();
    }

    /** The work done since the last call, for whoever has the budget. */
    public long takeWork() {
        long done = work;
        work = 0;
        return done;
    }

    /** The clauses must rule out no value of the variables made before, since only some solvers will have them. */
    void define(int literal, List<int[]> clauses, int... choice) {
        defined.set(Aig.node(literal));
        exclusions.addMoves(choice);
        definitions.putIfAbsent(Aig.node(literal), new Definition(clauses, choice));
    }

    /**
     * The literals and their {@link #cone}, with the nodes renumbered, so that formulas of equal form differ only in the names of
     * their variables. None if a node has clauses of its own, or is one of a choice: a solver may know more of that.
     */
    Optional<IntArrayList> form(int[] literals, int[] cone) {
        IntIntHashMap places = new IntIntHashMap(cone.length);
        for (int node : cone) {
            if (defined.get(node) || exclusions.isMove(node)) {
                return Optional.empty();
            }
            places.put(node, node == 0 ? 0 : Aig.literal(places.size() + 1));
        }
        IntArrayList form = new IntArrayList(4 * cone.length);
        form.add(literals.length);
        for (int literal : literals) {
            form.add(places.get(Aig.node(literal)) ^ (literal & 1));
        }
        for (int node : cone) {
            form.add(gates.arity(node));
            for (int i = 0; i < gates.arity(node); i++) {
                form.add(places.get(Aig.node(gates.operand(node, i))) ^ (gates.operand(node, i) & 1));
            }
        }
        work += 20L * form.size();
        return Optional.of(form);
    }

    /** For the assumptions, whose nodes are the {@code cone}. The clauses of those nodes become part of the question. */
    DiagramSolver diagram(int[] assumptions, int[] cone) {
        int[] asked = assumptions.clone();
        IntStream clauses = Arrays.stream(cone)
                .filter(defined::get)
                .flatMap(node -> definitions.get(node).clauses().stream().mapToInt(this::or));
        asked[0] = and(IntStream.concat(IntStream.of(asked[0]), clauses).toArray());
        return new DiagramSolver(gates, exclusions, asked);
    }

    Optional<Definition> definition(int node) {
        return defined.get(node) ? Optional.of(definitions.get(node)) : Optional.empty();
    }

    boolean isUsual(int literal) {
        return usual.get(Aig.node(literal)) != Aig.isNegated(literal);
    }

    private void meet(int[] literals, IntArrayList cone) {
        for (int literal : literals) {
            meet(literal, cone);
        }
    }

    private void meet(int literal, IntArrayList cone) {
        work += 10;
        if (visits[Aig.node(literal)] != visit) {
            visits[Aig.node(literal)] = visit;
            cone.add(Aig.node(literal));
        }
    }
}
