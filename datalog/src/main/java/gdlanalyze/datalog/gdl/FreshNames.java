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

    public Variable variable() {
        return new Variable(name("?v"));
    }
}
