package gdlanalyze.datalog.gdl.validate;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** Every variable of a head, a {@code not} or a {@code distinct} must be bound by a positive atom, in every alternative. */
final class Safety {
    private final RuleSheet sheet;
    private final List<Diagnostic> problems = new ArrayList<>();
    private final Set<Variable> reported = new HashSet<>();

    private Safety(RuleSheet sheet) {
        this.sheet = sheet;
    }

    static List<Diagnostic> check(RuleSheet sheet) {
        Safety safety = new Safety(sheet);
        for (SourceRule rule : sheet.rules()) {
            if (!rule.body().isEmpty() || !rule.head().isGround()) {
                safety.check(rule);
            }
        }
        return safety.problems;
    }

    /** Whether a condition is safe by itself. */
    static boolean isSafe(Body condition) {
        boolean[] safe = {true};
        unbound(condition, new ArrayList<>(), (variable, literal) -> safe[0] = false);
        return safe[0];
    }

    private void check(SourceRule rule) {
        reported.clear();
        Body body = Body.of(rule);
        for (Variable variable : rule.head().variables()) {
            if (rule.body().isEmpty()) {
                report(variable, rule.headSpan(), "stands in a fact, where nothing gives it a value; make this a rule");
            } else if (!body.binds(variable)) {
                report(variable, rule.headSpan(), "stands in the head, but " + cause(variable, rule));
            }
        }
        unbound(body, new ArrayList<>(), (variable, literal) -> {
            String place = literal instanceof Literal.Filter ? "'distinct'" : "'not'";
            report(variable, literal.span(), "stands in a " + place + ", but " + cause(variable, rule));
        });
    }

    private static String cause(Variable variable, SourceRule rule) {
        return Rule.boundBy(rule.atoms()).contains(variable)
                ? "only some branches of an 'or' give it a value"
                : "no positive condition gives it a value";
    }

    private void report(Variable variable, Span span, String problem) {
        if (reported.add(variable)) {
            problems.add(Check.UNSAFE_VARIABLE.error(span, sheet.spell(variable) + " " + problem));
        }
    }

    /** Reports each variable of a negation or comparison that no conjunction around it binds. */
    private static void unbound(Body condition, List<Body> around, BiConsumer<Variable, Literal> report) {
        if (condition instanceof Body.Leaf leaf && !leaf.literal().binds()) {
            for (Variable variable : leaf.literal().variables()) {
                boolean bound = false;
                for (int i = 0; i < around.size() && !bound; i++) {
                    bound = around.get(i) instanceof Body.All && around.get(i).binds(variable);
                }
                if (!bound) {
                    report.accept(variable, leaf.literal());
                }
            }
        }
        around.add(condition);
        condition.parts().forEach(part -> unbound(part, around, report));
        around.remove(around.size() - 1);
    }
}
