package gdlanalyze.datalog.text;

import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.Database;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A Datalog program as read: its rules, and its facts already in a database. */
public record Program(List<Rule> rules, Database facts, Notation notation) {
    /** The relations that the program names, in the order of their first rule, and then those without one. */
    public List<Signature> relations() {
        Set<Signature> relations = new LinkedHashSet<>();
        rules.forEach(rule -> relations.add(rule.relation()));
        relations.addAll(facts.signatures());
        rules.forEach(rule -> rule.atoms().forEach(atom -> relations.add(atom.relation())));
        relations.removeIf(Signature::isGenerated);
        return List.copyOf(relations);
    }

    /** The relations that a rule reads, but that have no rule and no fact. */
    public List<Signature> undefined() {
        Set<Signature> defined = new DependencyGraph(rules).defined();
        return relations().stream()
                .filter(relation ->
                        !defined.contains(relation) && facts.relation(relation).size() == 0)
                .toList();
    }

    /**
     * Checks the program once it has all its facts.
     *
     * @throws BadProgram if it reads one of Prolog's built-ins, which as an empty relation would give another model
     */
    public void requireNoBuiltins() {
        Set<Signature> builtins =
                undefined().stream().filter(Tabling::isUnsupported).collect(Collectors.toSet());
        rules.stream()
                .flatMap(rule -> rule.atoms().stream())
                .filter(atom -> builtins.contains(atom.relation()))
                .findFirst()
                .ifPresent(atom -> {
                    throw BadProgram.at(
                            atom.span(),
                            atom.relation()
                                    + " has no rule and no fact, and Prolog's built-in of that name is not supported");
                });
    }

    /**
     * Adds facts, one on each line, with tabs between the arguments. Each argument is a constant, taken literally.
     *
     * @throws BadProgram if the lines differ in length, or from every use of the relation in the program
     */
    public void addFacts(String relation, String table) {
        List<Integer> arities = relations().stream()
                .filter(known -> known.name().equals(relation))
                .map(Signature::arity)
                .toList();
        Iterator<String> lines = (table.startsWith("\uFEFF") ? table.substring(1) : table)
                .lines()
                .iterator();
        for (int number = 1; lines.hasNext(); number++) {
            String line = lines.next();
            if (line.isEmpty()) {
                continue;
            }
            String[] fields = line.split("\t", -1);
            if (!arities.isEmpty() && !arities.contains(fields.length)) {
                throw BadProgram.at(
                        new Span(number, 1, number, 1),
                        "'" + relation + "' has arity " + arities.get(0) + ", but the tabs of this line give it "
                                + fields.length);
            }
            arities = arities.size() == 1 ? arities : List.of(fields.length);
            Term[] args = new Term[fields.length];
            Arrays.setAll(args, i -> Struct.of(notation.field(fields[i])));
            facts.add(Struct.of(relation, args));
        }
    }
}
