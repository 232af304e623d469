package gdlanalyze.datalog.split;

import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides how to split one rule, by variable elimination. The literals that share a variable which the head lacks form a
 * bucket; the bucket is joined by itself and the variable projected away. The cheapest bucket goes first, and splitting
 * stops where the estimated total is least.
 */
final class Elimination {
    // Estimates are rough, so a split must promise a clear gain.
    private static final double NEEDED_GAIN = 0.75;

    /** A literal, or the result of a bucket. {@code density} is the share of all values of its variables that it holds for. */
    record Part(Set<Variable> variables, double density, boolean binds, boolean open) {}

    /** Joins the parts numbered {@code members}, giving a new part that takes the next number. */
    record Bucket(List<Integer> members, Part result, double cost) {}

    private final Set<Variable> head;
    private final Map<Variable, Double> domains;
    private final List<Part> parts;
    private final List<Integer> current = new ArrayList<>();

    private Elimination(Set<Variable> head, List<Part> body, Map<Variable, Double> domains) {
        this.head = head;
        this.domains = domains;
        this.parts = new ArrayList<>(body);
        for (int i = 0; i < body.size(); i++) {
            current.add(i);
        }
    }

    /** The buckets to split off, in order. {@code domains} gives the number of values of each variable. */
    static List<Bucket> plan(Set<Variable> head, List<Part> body, Map<Variable, Double> domains) {
        return new Elimination(head, body, domains).run();
    }

    private List<Bucket> run() {
        List<Bucket> buckets = new ArrayList<>();
        int bestCount = 0;
        double best = cost(current);
        double spent = 0;
        for (Bucket bucket = cheapest(); bucket != null; bucket = cheapest()) {
            buckets.add(bucket);
            current.removeAll(bucket.members());
            current.add(parts.size());
            parts.add(bucket.result());
            spent += bucket.cost();
            if (spent + cost(current) < best * NEEDED_GAIN) {
                best = spent + cost(current);
                bestCount = buckets.size();
            }
        }
        return buckets.subList(0, bestCount);
    }

    private @Nullable Bucket cheapest() {
        Bucket best = null;
        for (Variable variable : variables(current)) {
            if (!head.contains(variable)) {
                Bucket bucket = bucket(variable);
                if (bucket.members().size() < current.size() && (best == null || bucket.cost() < best.cost())) {
                    best = bucket;
                }
            }
        }
        return best;
    }

    private Bucket bucket(Variable eliminated) {
        List<Integer> members = new ArrayList<>();
        for (int part : current) {
            if (parts.get(part).variables().contains(eliminated)) {
                members.add(part);
            }
        }
        Set<Variable> inside = variables(members);
        boolean projection = members.size() == 1;
        Set<Variable> outside = new HashSet<>(head);
        boolean open = false;
        for (int number : current) {
            Part part = parts.get(number);
            if (members.contains(number)) {
                open |= part.open();
            } else if (!projection
                    && !part.open()
                    && !part.variables().isEmpty()
                    && inside.containsAll(part.variables())) {
                // A closed test on the same variables costs nothing here, and makes the result smaller.
                members.add(number);
            } else {
                outside.addAll(part.variables());
            }
        }
        inside.retainAll(outside);
        double density = Math.min(1, size(members) / product(inside));
        return new Bucket(members, new Part(inside, density, true, open), cost(members) + density * product(inside));
    }

    private double cost(List<Integer> members) {
        int literals = 1;
        for (int member : members) {
            literals += parts.get(member).open() ? 1 : 0;
        }
        return Math.max(1, size(members)) * literals;
    }

    private double size(List<Integer> members) {
        double size = product(variables(members));
        for (int member : members) {
            size *= parts.get(member).density();
        }
        return size;
    }

    private double product(Set<Variable> variables) {
        double product = 1;
        for (Variable variable : variables) {
            product *= domains.getOrDefault(variable, 1.0);
        }
        return product;
    }

    private Set<Variable> variables(List<Integer> members) {
        Set<Variable> variables = new LinkedHashSet<>();
        for (int member : members) {
            variables.addAll(parts.get(member).variables());
        }
        return variables;
    }
}
