package gdlanalyze.datalog.gdl.epilog;

import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The facts, rules and update rules of an Epilog file, as its author wrote them. */
public final class Library {
    /** A fact or a rule. */
    public record Clause(Expression head, List<Expression> body, Span span) {}

    /** An update rule: what performing an action does. */
    public record Handler(Expression action, Expression updates, Span span) {}

    /** One addition or deletion of an update rule, and the conditions under which it is made. */
    public record Effect(List<Expression> conditions, Expression change) {}

    private final List<Clause> clauses = new ArrayList<>();
    private final List<Handler> handlers = new ArrayList<>();
    private final Map<String, List<Clause>> clausesByName = new HashMap<>();
    private final Map<String, List<Handler>> handlersByName = new HashMap<>();

    /** {@code forms} are those of a sheet in Epilog. */
    public Library(List<Form> forms) {
        for (Form form : forms) {
            Expression whole = Expression.of(form);
            if (whole.applies(Expression.HANDLER)) {
                Handler handler = new Handler(whole.part(0), whole.part(1), whole.span());
                handlers.add(handler);
                handlersByName
                        .computeIfAbsent(handler.action().name(), unused -> new ArrayList<>())
                        .add(handler);
                continue;
            }
            Clause clause = whole.applies(Expression.RULE)
                    ? new Clause(whole.part(0), conjuncts(whole.part(1)), whole.span())
                    : new Clause(whole, List.of(), whole.span());
            clauses.add(clause);
            clausesByName
                    .computeIfAbsent(clause.head().name(), unused -> new ArrayList<>())
                    .add(clause);
        }
    }

    public List<Clause> clauses() {
        return clauses;
    }

    /** Those with this name, whatever their arity, in the order of the file. */
    public List<Clause> clauses(String name) {
        return clausesByName.getOrDefault(name, List.of());
    }

    public List<Handler> handlers() {
        return handlers;
    }

    public List<Handler> handlers(String name) {
        return handlersByName.getOrDefault(name, List.of());
    }

    /** Whether a condition with this name is answered by the rules. Any other is looked up in the state. */
    public boolean isView(String name) {
        return clausesByName.containsKey(name) || handlersByName.containsKey(name);
    }

    /** Epilog has no {@code does} or {@code next}, and no rule for a score of 0. A spec reads such keywords as facts with these names. */
    public static String factName(Signature keyword) {
        return Signature.generatedName(keyword.name(), 0);
    }

    /** The atom of GDL for a fact with a {@link #factName}. */
    public static Optional<Struct> keywordOf(Struct fact) {
        return Stream.of(Keywords.DOES, Keywords.NEXT, Keywords.GOAL)
                .filter(keyword -> factName(keyword).equals(fact.name()))
                .findFirst()
                .map(keyword -> new Struct(keyword.name(), fact.args()));
    }

    public static List<Expression> conjuncts(Expression condition) {
        return condition.applies("and") ? condition.parts() : List.of(condition);
    }

    /** Takes apart the conjunctions and the nested {@code ==>} of an update rule. */
    public static List<Effect> effects(Handler handler) {
        List<Effect> effects = new ArrayList<>();
        collect(handler.updates(), List.of(), effects);
        return effects;
    }

    private static void collect(Expression updates, List<Expression> conditions, List<Effect> effects) {
        if (updates.applies("and")) {
            updates.parts().forEach(part -> collect(part, conditions, effects));
        } else if (updates.applies(Expression.TRANSITION) && updates.arity() == 2) {
            collect(
                    updates.part(1),
                    Stream.concat(conditions.stream(), conjuncts(updates.part(0)).stream())
                            .toList(),
                    effects);
        } else {
            effects.add(new Effect(conditions, updates));
        }
    }
}
