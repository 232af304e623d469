package gdlanalyze.datalog.engine;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.text.DatalogReader;
import gdlanalyze.datalog.text.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The well-founded model straight from its definition, sharing no code with the engines. */
public record NaiveModel(Set<Struct> certain, Set<Struct> undefined) {
    public static NaiveModel of(Program program) {
        Set<Struct> facts = new HashSet<>();
        for (Signature relation : program.facts().signatures()) {
            for (int row = 0; row < program.facts().relation(relation).size(); row++) {
                facts.add(program.facts().atom(relation, row));
            }
        }
        Set<Struct> under = Set.of();
        while (true) {
            Set<Struct> over = leastModel(program.rules(), facts, under);
            Set<Struct> larger = leastModel(program.rules(), facts, over);
            if (larger.equals(under)) {
                over.removeAll(under);
                return new NaiveModel(under, over);
            }
            under = larger;
        }
    }

    /** What an engine finds, in the same form. */
    public static NaiveModel by(Engine engine, String source) {
        Program program = DatalogReader.read(source);
        Model model = engine.evaluate(program.rules(), program.facts(), Budget.unlimited());
        NaiveModel found = new NaiveModel(new HashSet<>(), new HashSet<>());
        for (Signature relation : program.relations()) {
            found.certain.addAll(model.trueAtoms(relation.generalAtom()));
            found.undefined.addAll(model.undefinedAtoms(relation.generalAtom()));
        }
        return found;
    }

    private static Set<Struct> leastModel(List<Rule> rules, Set<Struct> facts, Set<Struct> assumed) {
        Set<Struct> model = new HashSet<>(facts);
        for (int size = -1; size != model.size(); ) {
            size = model.size();
            for (Rule rule : rules) {
                for (Map<Variable, Term> binding : bindings(rule, model)) {
                    if (rule.body().stream().allMatch(literal -> passes(literal.substitute(binding::get), assumed))) {
                        model.add(rule.head().substitute(binding::get));
                    }
                }
            }
        }
        return model;
    }

    private static List<Map<Variable, Term>> bindings(Rule rule, Set<Struct> model) {
        List<Map<Variable, Term>> bindings = List.of(Map.of());
        for (Literal.Atom literal :
                rule.atoms().stream().filter(Literal.Atom::positive).toList()) {
            List<Map<Variable, Term>> longer = new ArrayList<>();
            for (Map<Variable, Term> binding : bindings) {
                for (Struct atom : model) {
                    Map<Variable, Term> extended = new HashMap<>(binding);
                    if (match(literal.atom(), atom, extended)) {
                        longer.add(extended);
                    }
                }
            }
            bindings = longer;
        }
        return bindings;
    }

    private static boolean match(Term pattern, Struct term, Map<Variable, Term> binding) {
        if (!(pattern instanceof Struct struct)) {
            return binding.computeIfAbsent((Variable) pattern, unused -> term).equals(term);
        }
        return struct.signature().equals(term.signature())
                && IntStream.range(0, term.arity()).allMatch(i -> match(struct.arg(i), (Struct) term.arg(i), binding));
    }

    private static boolean passes(Literal literal, Set<Struct> assumed) {
        if (literal instanceof Literal.Atom atom) {
            return atom.positive() || !assumed.contains(atom.atom());
        }
        Comparison different = ((Literal.Filter) literal).anyOf().get(0);
        return !different.left().equals(different.right());
    }
}
