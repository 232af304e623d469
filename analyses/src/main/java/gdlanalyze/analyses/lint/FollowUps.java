package gdlanalyze.analyses.lint;

import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Remembers what has been reported as never holding, so that what merely follows from it is not reported too. */
public final class FollowUps {
    private final Function<Struct, List<SourceRule>> givers;
    private final Set<Span> conditions = new HashSet<>();
    private final Set<SourceRule> rules = Collections.newSetFromMap(new IdentityHashMap<>());
    private Map<Struct, Boolean> starved = new HashMap<>();

    FollowUps(Function<Struct, List<SourceRule>> givers) {
        this.givers = givers;
    }

    /** Notes that a finding explains why a condition of a rule never holds, or always does. */
    public void blame(SourceRule rule, Literal condition) {
        conditions.add(condition.span());
        if (condition.binds()
                && rule.body().stream().anyMatch(formula -> formula.span().equals(condition.span()))) {
            blame(rule);
        }
    }

    /** Notes that a finding explains why a rule never fires. */
    public void blame(SourceRule rule) {
        if (rules.add(rule)) {
            starved = new HashMap<>();
        }
    }

    /** Whether a finding is about the condition, or about all the rules that could make it true. */
    public boolean explains(Literal condition) {
        return conditions.contains(condition.span())
                || (condition instanceof Literal.Atom atom && isStarved(atom.atom()));
    }

    public boolean explains(SourceRule rule) {
        return rules.contains(rule) || rule.requiredAtoms().stream().anyMatch(this::explains);
    }

    /** Whether a finding is about something inside a stretch of the file. */
    public boolean touches(Span span) {
        return conditions.stream().anyMatch(span::contains);
    }

    /** A rule that needs the atom itself, as a frame rule does, cannot be its source. */
    private boolean isStarved(Struct atom) {
        if (rules.isEmpty()) {
            return false;
        }
        Boolean known = starved.putIfAbsent(atom, false);
        if (known != null) {
            return known;
        }
        List<SourceRule> sources =
                givers.apply(atom).stream().filter(rule -> !rule.isFrame()).toList();
        boolean all = !sources.isEmpty() && sources.stream().allMatch(this::explains);
        starved.put(atom, all);
        return all;
    }
}
