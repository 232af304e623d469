package gdlanalyze.datalog.gdl.domain;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Finds what can stand at each argument of each relation, from the rules alone. It takes the arguments one by one and
 * ignores negation, so it allows too much, but it misses nothing and is quick on games too large to ground.
 *
 * <p>A rule gives the constants of its head even if it can never fire. So one mistake is not found again in every rule
 * that depends on it.
 */
public final class Inference {
    private static final int DEPTH = 6;
    private static final int MAX_CHANGES = 2_000_000;

    // An atom is a term too, so one domain holds all relations.
    private final Domain atoms = new Domain();
    private long changes;

    private Inference() {}

    /**
     * Infers the domains of a game's program.
     *
     * @throws LimitReached if the budget ends first
     */
    public static Inference of(List<Rule> program, Budget budget) {
        List<Rule> rules = new ArrayList<>(program);
        rules.add(feed(Keywords.INIT, Keywords.TRUE));
        rules.add(feed(Keywords.NEXT, Keywords.TRUE));
        rules.add(feed(Keywords.LEGAL, Keywords.DOES));
        return ofRules(rules, budget);
    }

    /** Like {@link #of}, where {@code inputs} lists every atom of {@code true} and {@code does} that can occur. */
    public static Inference given(Stream<Struct> inputs, List<Rule> program, Budget budget) {
        return ofRules(
                Stream.concat(inputs.map(atom -> new Rule(atom, List.of(), Span.START)), program.stream())
                        .toList(),
                budget);
    }

    private static Inference ofRules(List<Rule> rules, Budget budget) {
        Map<Signature, List<Integer>> readers = new HashMap<>();
        BitSet pending = new BitSet();
        Inference inference = new Inference();
        for (int r = 0; r < rules.size(); r++) {
            if (rules.get(r).head().isGround()) {
                inference.apply(rules.get(r), Map.of());
                continue;
            }
            pending.set(r);
            for (Literal.Atom atom : rules.get(r).atoms()) {
                readers.computeIfAbsent(atom.relation(), unused -> new ArrayList<>())
                        .add(r);
            }
        }
        for (int r = 0; !pending.isEmpty(); r++) {
            r = pending.nextSetBit(r) < 0 ? pending.nextSetBit(0) : pending.nextSetBit(r);
            pending.clear(r);
            Map<Variable, Domain> values = inference.variables(rules.get(r).body());
            for (Domain value : values.values()) {
                budget.spend(200 + 60L * value.size());
            }
            if (inference.apply(rules.get(r), values)) {
                readers.getOrDefault(rules.get(r).relation(), List.of()).forEach(pending::set);
            }
        }
        return inference;
    }

    /** All atoms that may be true, as terms. */
    public Domain atoms() {
        return atoms;
    }

    /** The values that the positive atoms among some literals leave for each of their variables. */
    public Map<Variable, Domain> variables(List<? extends Literal> literals) {
        Map<Variable, Domain> values = new HashMap<>();
        for (Literal literal : literals) {
            if (literal instanceof Literal.Atom atom && atom.positive()) {
                forEachVariable(atom.atom(), (variable, domain) -> values.merge(variable, domain, Domain::meet));
            }
        }
        return values;
    }

    /** Visits each occurrence of a variable in an atom, with what can stand there. */
    public void forEachVariable(Struct atom, BiConsumer<Variable, Domain> visitor) {
        visit(atom, atoms, visitor);
    }

    /** The instances of a term, for the given values of its variables. */
    public static Domain instances(Term term, Map<Variable, Domain> values) {
        Map<Variable, Domain> all = new HashMap<>(values);
        term.variables().forEach(variable -> all.putIfAbsent(variable, Domain.ofAnything()));
        Domain domain = new Domain();
        domain.add(term, all, DEPTH);
        return domain;
    }

    private static void visit(Term term, Domain domain, BiConsumer<Variable, Domain> visitor) {
        if (term instanceof Struct struct) {
            for (int i = 0; i < struct.arity(); i++) {
                visit(struct.arg(i), domain.argument(struct.signature(), i), visitor);
            }
        } else {
            visitor.accept((Variable) term, domain);
        }
    }

    private boolean apply(Rule rule, Map<Variable, Domain> values) {
        int made = atoms.add(rule.head(), values, changes > MAX_CHANGES ? 1 : DEPTH);
        changes += made;
        return made > 0;
    }

    private static Rule feed(Signature from, Signature to) {
        return new Rule(to.generalAtom(), List.of(new Literal.Atom(from.generalAtom(), true, Span.START)), Span.START);
    }
}
