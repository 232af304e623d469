package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Makes up names that a set of rules does not use, and that any reader of GDL accepts. */
public final class FreshNames {
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> counts = new HashMap<>();

    public FreshNames(List<SourceRule> rules) {
        Keywords.ALL.forEach(keyword -> taken.add(keyword.name()));
        for (SourceRule rule : rules) {
            rule.asTerm()
                    .forEachPart(part -> taken.add(part instanceof Struct struct ? struct.name() : part.toString()));
        }
    }

    /** The first relation, fluent or move that a condition names, for a helper to be named after. */
    public static String subject(Term condition) {
        if (!(condition instanceof Struct part) || part.signature().isGenerated()) {
            return "case";
        }
        if (part.signature().equals(Keywords.DOES)) {
            return part.arg(1) instanceof Struct move ? subject(move) : "move";
        }
        return part.arity() > 0
                        && Set.of("not", "and", "or", Keywords.TRUE.name()).contains(part.name())
                ? subject(part.arg(0))
                : part.name();
    }

    /** A name without the number that {@link #name} may have given it. */
    public static String stem(String name) {
        return name.replaceFirst("(?<=..)_\\d+$", "");
    }

    /** Numbers the relations that {@code original} lacks afresh, without the gaps that discarded ones leave. */
    public static List<SourceRule> renumber(List<SourceRule> rules, List<SourceRule> original) {
        FreshNames fresh = new FreshNames(original);
        Set<String> own = Set.copyOf(fresh.taken);
        Map<String, String> names = new HashMap<>();
        UnaryOperator<Struct> rename = atom -> own.contains(atom.name())
                ? atom
                : new Struct(names.computeIfAbsent(atom.name(), name -> fresh.name(stem(name))), atom.args());
        return rules.stream().map(rule -> rule.mapAtoms(rename)).toList();
    }

    /** Keeps a name from being made up. */
    public void reserve(String name) {
        taken.add(name);
    }

    /** The stem itself if that is free, and otherwise with a number. */
    public String name(String stem) {
        String name = stem;
        while (!taken.add(name)) {
            name = stem + "_" + (counts.merge(stem, 1, Integer::sum) + 1);
        }
        return name;
    }

    public Struct atom(String stem, Collection<? extends Term> args) {
        return new Struct(name(stem), List.copyOf(args));
    }

    /** A variable named after {@code stem}, which starts with a question mark. */
    public Variable variable(String stem) {
        return new Variable(name(stem));
    }
}
