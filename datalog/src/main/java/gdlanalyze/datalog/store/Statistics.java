package gdlanalyze.datalog.store;

import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How many rows match an atom, and how many different values each of its variables takes. Estimates only: they guide
 * join orders and rule splitting, and never change a result.
 */
public record Statistics(double rows, Map<Variable, Double> values) {
    private static final int SAMPLE = 256;

    /** Estimates from a sample of the relation. */
    public static Statistics sample(Struct atom, Relation relation, TermTable terms) {
        Registers layout = new Registers(terms);
        Matcher matcher = new Matcher(atom, Set.of(), layout);
        int[] registers = layout.allocate();
        List<Variable> variables = List.copyOf(atom.variables());
        int[] places = new int[variables.size()];
        for (int v = 0; v < places.length; v++) {
            places[v] = layout.of(variables.get(v));
        }
        int[][] seen = new int[places.length][SAMPLE];
        int tried = 0;
        int matched = 0;
        // Striding by a large prime visits distinct rows, spread over the whole relation.
        for (; tried < Math.min(relation.size(), 16 * SAMPLE) && matched < SAMPLE; tried++) {
            if (matcher.matches(relation, (int) (tried * 2_147_483_647L % relation.size()), registers)) {
                for (int v = 0; v < places.length; v++) {
                    seen[v][matched] = registers[places[v]];
                }
                matched++;
            }
        }
        double rows = tried == relation.size() ? matched : Math.max(matched, 0.5) * relation.size() / tried;
        Map<Variable, Double> values = new LinkedHashMap<>();
        for (int v = 0; v < places.length; v++) {
            values.put(variables.get(v), distinctValues(seen[v], matched, rows));
        }
        return new Statistics(rows, values);
    }

    /** Counts every row, so that the result does not depend on the order in which an engine derived them. */
    public static Statistics exact(Struct atom, Relation relation, TermTable terms) {
        Registers layout = new Registers(terms);
        Matcher matcher = new Matcher(atom, Set.of(), layout);
        int[] registers = layout.allocate();
        List<Variable> variables = List.copyOf(atom.variables());
        int[] places = variables.stream().mapToInt(layout::of).toArray();
        BitSet[] seen = Stream.generate(BitSet::new).limit(places.length).toArray(BitSet[]::new);
        int rows = 0;
        for (int row = 0; row < relation.size(); row++) {
            if (matcher.matches(relation, row, registers)) {
                rows++;
                for (int v = 0; v < places.length; v++) {
                    seen[v].set(registers[places[v]]);
                }
            }
        }
        Map<Variable, Double> values = new LinkedHashMap<>();
        for (int v = 0; v < places.length; v++) {
            values.put(variables.get(v), Math.max(1.0, seen[v].cardinality()));
        }
        return new Statistics(rows, values);
    }

    /** The expected number of matching rows for given values of the variables in {@code bound}. */
    public double fanOut(Set<Variable> bound) {
        double keys = 1;
        for (Map.Entry<Variable, Double> entry : values.entrySet()) {
            keys *= bound.contains(entry.getKey()) ? entry.getValue() : 1;
        }
        return rows / keys;
    }

    /** The estimator of Haas and Stokes: values seen only once hint at others not seen. */
    private static double distinctValues(int[] sample, int size, double rows) {
        Arrays.sort(sample, 0, size);
        int distinct = 0;
        int once = 0;
        for (int i = 0; i < size; i++) {
            if (i == 0 || sample[i] != sample[i - 1]) {
                distinct++;
                once += i + 1 == size || sample[i] != sample[i + 1] ? 1 : 0;
            }
        }
        return size == 0 ? 1 : (double) size * distinct / (size - once + once * size / rows);
    }
}
