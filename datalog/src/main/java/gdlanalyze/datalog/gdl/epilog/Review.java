package gdlanalyze.datalog.gdl.epilog;

import gdlanalyze.datalog.gdl.Calculation;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.lang.Unifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds what Epilog reads otherwise than its author is likely to think, and what has no translation. */
public final class Review {
    private static final Set<String> OPERATORS =
            Set.of("not", "and", "or", Expression.TRANSITION, Expression.RULE, Expression.HANDLER);
    // Epilog stores its clauses as terms with these names.
    private static final Set<String> CLAUSE_KINDS = Set.of("rule", "handler", "definition");

    private static final Map<String, Integer> KEYWORDS =
            Map.of("role", 1, "init", 1, "legal", 1, "goal", 2, "terminal", 0);

    /** A problem that is reported once for each name. */
    private record Topic(Check check, String name) {}

    private final Library library;
    private final UnaryOperator<String> spelling;
    private final List<Diagnostic> problems = new ArrayList<>();
    private final Set<Topic> reported = new HashSet<>();
    private final Set<String> read = new HashSet<>();
    private final List<Expression> stored = new ArrayList<>();
    private final List<Expression> callsAsData = new ArrayList<>();
    private boolean evaluatesVariables;

    private Review(Library library, UnaryOperator<String> spelling) {
        this.library = library;
        this.spelling = spelling;
    }

    /** If none of the problems is an error, the library can be translated and interpreted. */
    public static List<Diagnostic> of(Library library, UnaryOperator<String> spelling) {
        Review review = new Review(library, spelling);
        library.clauses().forEach(review::clause);
        library.handlers().forEach(review::handler);
        review.stored.forEach(review::storedFact);
        if (review.evaluatesVariables && !review.callsAsData.isEmpty()) {
            Expression call = review.callsAsData.get(0);
            review.error(
                    call,
                    review.quote(call) + " is only a term here, but 'evaluate' may be given it through a"
                            + " variable, which is not supported; work the value out here, or rename the term");
        }
        return review.problems;
    }

    private void clause(Library.Clause clause) {
        Expression head = clause.head();
        if (CLAUSE_KINDS.stream().anyMatch(head::applies)) {
            error(
                    head,
                    quote(head) + " is Epilog's own name for a kind of clause, so this is no fact there; rename it");
        } else if (atom(head, "a fact or the head of a rule") && Builtins.isBuiltin(head)) {
            once(
                    head,
                    Check.KEYWORD_MISUSE,
                    quote(head) + " is a built-in of Epilog, which wins over the game's own"
                            + " rules for it; they are never used");
        }
        int arity = KEYWORDS.getOrDefault(head.name(), head.arity());
        if (arity != head.arity()
                && library.clauses(head.name()).stream()
                        .noneMatch(other -> other.head().arity() == arity)) {
            problems.add(Check.KEYWORD_MISUSE.error(
                    head.span(),
                    "in Epilog " + quote(head) + " takes " + arity + (arity == 1 ? " argument" : " arguments")
                            + ", but it has " + head.arity() + " here"));
        }
        if (head.applies("init") && !head.part(0).isVariable()) {
            stored.add(head.part(0));
        }
        clause.body().forEach(this::condition);
        if (!clause.body().isEmpty() && Unifier.subsumes(clause.body().get(0).term(), head.term())) {
            problems.add(Check.UNBOUNDED_RECURSION.warning(
                    clause.body().get(0).span(),
                    quote(head) + " calls itself before anything else, so Stanford's interpreter never gets past"
                            + " this condition; put one that takes a step first"));
        }
    }

    private void handler(Library.Handler handler) {
        atom(handler.action(), "the action of an update rule");
        Set<Expression> seen = new HashSet<>();
        for (Library.Effect effect : Library.effects(handler)) {
            effect.conditions().stream().filter(seen::add).forEach(this::condition);
            Expression change = effect.change();
            if (change.applies("not") && change.arity() == 1) {
                data(change.part(0));
            } else if (atom(change, "an effect")
                    && library.handlers(change.name()).stream()
                            .noneMatch(other -> Unifier.overlap(other.action().term(), change.term()))) {
                stored.add(change);
            }
        }
    }

    /** A fact that gets into the state is of no use there if its name means something else. */
    private void storedFact(Expression fact) {
        if (Builtins.isBuiltin(fact)) {
            once(
                    fact,
                    Check.KEYWORD_MISUSE,
                    quote(fact) + " is a built-in of Epilog, so no condition can read this"
                            + " fact of the state; rename it");
        } else if (library.isView(fact.name())
                && (read.contains(fact.name()) || fact.name().equals("control"))) {
            List<Library.Clause> clauses = library.clauses(fact.name());
            String other = clauses.isEmpty()
                    ? "an update rule on line "
                            + library.handlers(fact.name()).get(0).span().line()
                    : "a fact or rule on line " + clauses.get(0).span().line();
            once(
                    fact,
                    Check.FLUENT_RELATION_MIXUP,
                    quote(fact) + " is put into the state, by 'init' or as an update's" + " effect, but it has " + other
                            + " too; Epilog then never reads it from the state, whatever its arity");
        }
    }

    private void condition(Expression goal) {
        if (!Builtins.isBuiltin(goal)) {
            read.add(goal.name());
            if (atom(goal, "a condition") && Calculation.isNumber(goal.name())) {
                error(goal, "a number is no condition");
            }
        } else if (!Builtins.isSupported(goal)) {
            unsupported(goal);
        } else {
            for (int i = 0; i < goal.arity(); i++) {
                boolean connective = OPERATORS.contains(goal.name());
                if (connective || (i == 1 && (goal.applies("exists") || goal.applies("countofall")))) {
                    condition(goal.part(i));
                } else if (i == 0 && goal.applies("evaluate")) {
                    evaluated(goal.part(i));
                } else {
                    data(goal.part(i));
                }
            }
        }
    }

    private void evaluated(Expression term) {
        evaluatesVariables |= term.isVariable();
        if (Builtins.isUnsupportedFunction(term)) {
            unsupported(term);
        } else if (term.applies("countofall")) {
            data(term.part(0));
            condition(term.part(1));
        } else if (isNoOperator(term, "a term")) {
            term.parts().forEach(this::evaluated);
        }
    }

    private void unsupported(Expression call) {
        if (reported.add(new Topic(Check.SYNTAX_ERROR, call.name()))) {
            String advice = call.applies("true")
                    ? "write the fact alone, since Epilog reads the state directly"
                    : "if the name is the game's own, rename it, since the built-in wins";
            error(
                    call,
                    quote(call) + " is a built-in of Epilog, and with " + call.arity()
                            + (call.arity() == 1 ? " argument" : " arguments") + " it is not supported; " + advice);
        }
    }

    private boolean atom(Expression atom, String place) {
        if (atom.isVariable()) {
            error(atom, "a variable cannot be " + place + "; only names that start with a small letter can");
            return false;
        }
        if (Builtins.isArrayMember(spelling.apply(atom.name())) && !Builtins.isBuiltin(atom)) {
            once(
                    atom,
                    Check.KEYWORD_MISUSE,
                    quote(atom) + " is built-in to JavaScript's arrays, and Stanford's"
                            + " interpreter can crash on a relation or action of that name; rename it");
        }
        atom.parts().forEach(this::data);
        return (atom.applies(Expression.TRANSITION) && !place.equals("an effect")) || isNoOperator(atom, place);
    }

    private void data(Expression term) {
        if (isNoOperator(term, "a term")) {
            if (Builtins.function(term.term()).isPresent()
                    || Builtins.isUnsupportedFunction(term)
                    || term.applies("countofall")) {
                callsAsData.add(term);
            }
            term.parts().forEach(this::data);
        }
    }

    private boolean isNoOperator(Expression term, String place) {
        boolean operator = term.arity() > 0 && OPERATORS.contains(term.name());
        if (operator) {
            String mark = switch (term.name()) {
                case "not" -> "'~', or 'not',";
                case "and" -> "'&', or 'and',";
                case "or" -> "'|', or 'or',";
                case Expression.TRANSITION -> "'==>', or 'transition',";
                default -> quote(term);
            };
            error(term, mark + " cannot stand in " + place);
        }
        return !operator;
    }

    private void once(Expression where, Check check, String message) {
        if (reported.add(new Topic(check, where.name()))) {
            problems.add(check.warning(where.span(), message));
        }
    }

    private void error(Expression where, String message) {
        problems.add(Check.SYNTAX_ERROR.error(where.span(), message));
    }

    private String quote(Expression term) {
        return "'" + spelling.apply(term.name()) + "'";
    }
}
