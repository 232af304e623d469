package gdlanalyze.reports.export;

import gdlanalyze.analyses.check.SafetyProblem;
import gdlanalyze.analyses.model.circuit.Aig;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Writes a safety problem as binary AIGER, with the bad state as its one output, which every version of the format allows. */
public final class Aiger {
    private final ByteArrayOutputStream ands = new ByteArrayOutputStream();
    private int variables;

    private Aiger(int leaves) {
        this.variables = leaves;
    }

    public static void write(SafetyProblem problem, OutputStream out) throws IOException {
        Aig gates = problem.gates();
        int leaves = problem.inputs().size() + problem.latches().size();
        Aiger aiger = new Aiger(leaves);
        int[] literals = new int[gates.nodes()];
        Arrays.setAll(literals, node -> gates.isLeaf(node) ? Aig.literal(node) : 0);
        IntUnaryOperator renamed = literal -> literals[Aig.node(literal)] ^ (literal & 1);
        BitSet needed = gates.cone(problem.next());
        needed.or(gates.cone(problem.bad()));
        for (int node = needed.nextSetBit(leaves + 1); node >= 0; node = needed.nextSetBit(node + 1)) {
            literals[node] = Arrays.stream(gates.operands(node))
                    .map(renamed)
                    .reduce(aiger::and)
                    .orElseThrow();
        }

        StringBuilder head = new StringBuilder("aig " + aiger.variables + " "
                + problem.inputs().size() + " " + problem.latches().size() + " 1 " + (aiger.variables - leaves) + "\n");
        Arrays.stream(problem.next())
                .forEach(next -> head.append(renamed.applyAsInt(next)).append('\n'));
        head.append(renamed.applyAsInt(problem.bad())).append('\n');
        out.write(head.toString().getBytes(StandardCharsets.US_ASCII));
        aiger.ands.writeTo(out);
        symbols('i', problem.inputs(), out);
        symbols('l', problem.latches(), out);
        symbols('o', List.of("violated"), out);
    }

    /** Names may only be printable ASCII, so any other character is written as its code. */
    private static void symbols(char kind, List<String> names, OutputStream out) throws IOException {
        for (int i = 0; i < names.size(); i++) {
            StringBuilder line = new StringBuilder().append(kind).append(i).append(' ');
            names.get(i)
                    .codePoints()
                    .forEach(code -> line.append(
                            code >= ' ' && code <= '~'
                                    ? Character.toString(code)
                                    : "\\u{" + Integer.toHexString(code) + "}"));
            out.write(line.append('\n').toString().getBytes(StandardCharsets.US_ASCII));
        }
    }

    private int and(int one, int other) {
        int result = Aig.literal(++variables);
        delta(result - Math.max(one, other));
        delta(Math.abs(one - other));
        return result;
    }

    private void delta(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            ands.write((rest & 0x7F) | 0x80);
        }
        ands.write(rest);
    }
}
