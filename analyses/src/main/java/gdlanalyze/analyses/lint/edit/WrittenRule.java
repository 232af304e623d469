package gdlanalyze.analyses.lint.edit;

import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A rule or fact as its author wrote it, in any dialect.
 *
 * @param index its place among the rules of the file
 * @param form as {@code (<= head condition ...)}, even if it is a fact; only an update rule of Epilog keeps its own shape
 */
public record WrittenRule(int index, Form form, Struct term) {
    static final String RULE = "<=";
    private static final Set<String> JUNCTIONS = Set.of("and", "or");

    /**
     * The head or a condition, without its {@code not}.
     *
     * @param path the positions that lead to it from the rule
     */
    public record Leaf(Struct atom, boolean positive, int[] path) {
        public boolean isHead() {
            return path[0] == 0;
        }

        /** With its {@code not}. */
        public Struct signed() {
            return positive ? atom : Struct.of("not", atom);
        }

        boolean isTest() {
            return atom.name().equals("distinct");
        }

        boolean binds() {
            return positive && !isHead() && !isTest();
        }
    }

    public static List<WrittenRule> all(RuleSheet sheet) {
        List<WrittenRule> rules = new ArrayList<>();
        for (Form form : sheet.forms()) {
            Form uniform = uniform(form, sheet.dialect());
            rules.add(new WrittenRule(rules.size(), uniform, (Struct) uniform.asTerm()));
        }
        return rules;
    }

    private static Form uniform(Form form, Dialect dialect) {
        boolean epilog = dialect == Dialect.EPILOG;
        if (form.name().equals(epilog ? Expression.HANDLER : RULE)) {
            return form;
        }
        List<Form> items = new ArrayList<>(List.of(new Form.Word(RULE, form.span())));
        if (epilog && form.name().equals(Expression.RULE)) {
            Form body = form.args().get(1);
            items.add(form.args().get(0));
            items.addAll(body.name().equals("and") ? body.args() : List.of(body));
        } else {
            items.add(form);
        }
        return new Form.Group(items, form.span());
    }

    /** The position of the rule that a span starts in. */
    public static OptionalInt indexAt(List<Form> forms, Span span) {
        Span start = new Span(span.line(), span.column(), span.line(), span.column() + 1);
        int at = Collections.binarySearch(
                forms,
                new Form.Word("", start),
                (form, key) ->
                        form.span().contains(key.span()) ? 0 : form.span().compareTo(key.span()));
        return at < 0 || span.equals(Span.START) ? OptionalInt.empty() : OptionalInt.of(at);
    }

    public Span span() {
        return form.span();
    }

    public Struct head() {
        return head(term);
    }

    /** Whether it says what an action of Epilog does. */
    boolean isUpdate() {
        return !term.name().equals(RULE);
    }

    public boolean isFact() {
        return term.arity() == 1;
    }

    static Struct head(Struct rule) {
        return rule.arg(0) instanceof Struct head ? head : Struct.of("");
    }

    static List<Term> body(Struct rule) {
        return rule.args().subList(1, rule.arity());
    }

    static Struct of(Struct head, List<? extends Term> body) {
        List<Term> parts = new ArrayList<>(List.of(head));
        parts.addAll(body);
        return new Struct(RULE, parts);
    }

    /** The head, and then each condition, however deeply nested. */
    public static List<Leaf> leaves(Struct rule) {
        List<Leaf> leaves = new ArrayList<>();
        for (int i = 0; i < rule.arity(); i++) {
            collect(rule.arg(i), true, new int[] {i}, !rule.name().equals(RULE), leaves);
        }
        return leaves;
    }

    private static void collect(Term part, boolean positive, int[] path, boolean inUpdate, List<Leaf> leaves) {
        if (!(part instanceof Struct struct)) {
            return;
        }
        boolean not = isNegation(struct);
        if (!not && !isJunction(struct) && !(inUpdate && struct.name().equals(Expression.TRANSITION))) {
            leaves.add(new Leaf(struct, positive, path));
            return;
        }
        for (int i = 0; i < struct.arity(); i++) {
            collect(struct.arg(i), positive != not, Paths.child(path, i), inUpdate, leaves);
        }
    }

    static boolean isNegation(Term term) {
        return term instanceof Struct struct
                && struct.arity() == 1
                && struct.name().equals("not");
    }

    static boolean isJunction(Term term) {
        return term instanceof Struct struct && JUNCTIONS.contains(struct.name());
    }

    static Struct negated(Struct condition) {
        return isNegation(condition) && condition.arg(0) instanceof Struct inner ? inner : Struct.of("not", condition);
    }

    /** Whether some positive condition names each variable. It is a quick filter; reading the edited text decides. */
    static boolean seemsSafe(List<Leaf> leaves) {
        List<Variable> bound = new ArrayList<>();
        List<Variable> needed = new ArrayList<>();
        for (Leaf leaf : leaves) {
            leaf.atom().collectVariables(leaf.binds() ? bound : needed);
        }
        return bound.containsAll(needed);
    }
}
