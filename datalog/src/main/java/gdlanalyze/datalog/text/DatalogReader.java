package gdlanalyze.datalog.text;

import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.Database;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads Datalog in the syntax of Prolog: {@code win(X) :- move(X,Y), not win(Y).} */
public final class DatalogReader {
    private static final int MAX_ERRORS = 20;
    private static final int MAX_DEPTH = 500;
    private static final String ANONYMOUS = "_#";
    private static final Set<String> RELATIONS =
            Set.of("=", "==", "!=", "\\=", "\\==", "<>", "<", ">", "<=", "=<", ">=");

    private final Scanner in;
    private final Program program = new Program(new ArrayList<>(), new Database(), new Notation());
    private final Tabling tabling = new Tabling();
    private final Set<Span> unifications = new HashSet<>();
    private int generated;

    private DatalogReader(String source) {
        this.in = new Scanner(source);
    }

    /**
     * Reads a program.
     *
     * @throws BadProgram with every syntax error and unsafe rule, up to a limit
     */
    public static Program read(String source) {
        DatalogReader reader = new DatalogReader(source);
        List<BadProgram.Problem> problems = new ArrayList<>();
        boolean more = true;
        while (more && problems.size() < MAX_ERRORS) {
            try {
                more = reader.clause();
            } catch (BadProgram bad) {
                problems.addAll(bad.problems());
                more = reader.skipClause();
            }
        }
        if (problems.isEmpty()) {
            problems.addAll(reader.tabling.finish(reader.program));
        }
        if (!problems.isEmpty()) {
            throw new BadProgram(problems);
        }
        return reader.program;
    }

    /**
     * Reads one atom, which may have variables.
     *
     * @throws BadProgram if the text is anything else
     */
    public static Struct readAtom(String source) {
        DatalogReader reader = new DatalogReader(source);
        reader.in.advance();
        Struct atom = reader.atom();
        reader.accept(".");
        if (reader.in.kind != Scanner.Kind.END) {
            throw reader.expected("one atom only");
        }
        return atom;
    }

    /** Reads the next clause up to its full stop, and says whether there was one. */
    private boolean clause() {
        in.advance();
        if (in.kind == Scanner.Kind.END) {
            return false;
        }
        Span start = in.span();
        if (in.is(":-")) {
            tabling.directive(restOfClause(), start);
            if (!in.is(".")) {
                throw expected("'.'");
            }
            return true;
        }
        Struct head = atom();
        if (head.arity() == 1 && head.name().equals("tnot")) {
            throw BadProgram.at(start, "'tnot' is negation, and cannot be defined");
        }
        unifications.clear();
        List<Literal> body = new ArrayList<>();
        if (accept(":-")) {
            do {
                body.add(literal());
            } while (accept(","));
        }
        if (!in.is(".")) {
            throw expected(body.isEmpty() ? "':-' or '.'" : "',' or '.'");
        }
        if (body.isEmpty() && head.isGround()) {
            program.facts().add(head);
        } else {
            add(new Rule(head, body, start.to(in.span())));
        }
        return true;
    }

    private boolean skipClause() {
        restOfClause();
        return in.kind != Scanner.Kind.END;
    }

    /** The tokens after the present one and before the full stop, with any character that Datalog has no use for. */
    private List<String> restOfClause() {
        List<String> tokens = new ArrayList<>();
        while (!in.is(".") && in.kind != Scanner.Kind.END) {
            try {
                in.advance();
            } catch (BadProgram foreign) {
                // A directive may have such characters, and for any other clause one error is enough.
            }
            tokens.add(in.text);
        }
        return tokens.subList(0, Math.max(0, tokens.size() - 1));
    }

    private void add(Rule written) {
        tabling.checkOrder(written, unifications, DatalogReader::isAnonymous);
        Rule rule = solveEqualities(written);
        Set<Variable> bound = rule.boundVariables();
        requireBound(rule.head().variables(), bound, rule.origin());
        List<Literal> body = new ArrayList<>();
        for (Literal literal : rule.body()) {
            Set<Variable> variables = literal.variables();
            // "not p(X,_)" means that there is no such atom at all.
            if (literal instanceof Literal.Atom negated
                    && !negated.positive()
                    && variables.removeIf(DatalogReader::isAnonymous)) {
                Struct some = new Struct(Signature.generatedName("some", generated++), List.copyOf(variables));
                program.rules()
                        .add(new Rule(
                                some, List.of(new Literal.Atom(negated.atom(), true, literal.span())), rule.origin()));
                body.add(new Literal.Atom(some, false, literal.span()));
            } else {
                body.add(literal);
            }
            requireBound(variables, bound, literal.span());
        }
        program.rules().add(new Rule(rule.head(), body, rule.origin()));
    }

    /** Substitutes each {@code =} away, so that it can bind a variable. One that cannot hold stays, as a test. */
    private static Rule solveEqualities(Rule rule) {
        Unifier unifier = new Unifier();
        List<Literal> rest = new ArrayList<>();
        for (Literal literal : rule.body()) {
            Comparison test =
                    literal instanceof Literal.Filter filter ? filter.anyOf().get(0) : null;
            if (test == null || test.operator() != Comparison.Operator.EQUAL) {
                rest.add(literal);
            } else if (!unifier.unify(test.left(), test.right())) {
                Comparison never = new Comparison(Comparison.Operator.DIFFERENT, Struct.of("0"), Struct.of("0"));
                rest.add(new Literal.Filter(List.of(never), literal.span()));
            }
        }
        return new Rule(rule.head(), rest, rule.origin()).substitute(unifier::resolve);
    }

    private static boolean isAnonymous(Variable variable) {
        return variable.name().startsWith(ANONYMOUS);
    }

    private static void requireBound(Set<Variable> variables, Set<Variable> bound, Span span) {
        for (Variable variable : variables) {
            if (!bound.contains(variable)) {
                throw BadProgram.at(
                        span,
                        "unsafe variable " + (isAnonymous(variable) ? "_" : variable)
                                + ": no positive atom of the body gives it a value");
            }
        }
    }

    private Literal literal() {
        Span start = in.span();
        boolean tnot = in.kind == Scanner.Kind.NAME && in.text.equals("tnot");
        if (tnot || in.is("\\+") || in.is("!") || (in.kind == Scanner.Kind.NAME && in.text.equals("not"))) {
            boolean mark = in.is("!");
            tabling.negation(tnot, start);
            in.advance();
            if (mark && (in.is(",") || in.is("."))) {
                throw BadProgram.at(start, "Prolog's cut is not supported");
            }
            boolean bracketed = accept("(");
            Struct atom = atom();
            if (atom.arity() == 1 && Set.of("not", "tnot").contains(atom.name())) {
                throw BadProgram.at(
                        start, "a negation of a negation is not supported; give the inner one a rule of its own");
            }
            if (bracketed && !accept(")")) {
                throw expected("')', since only one atom can be negated");
            }
            return new Literal.Atom(atom, false, start);
        }
        boolean named = in.kind == Scanner.Kind.NAME;
        Term left = term(0);
        if (in.kind == Scanner.Kind.SYMBOL && RELATIONS.contains(in.text)) {
            String symbol = in.text;
            if (symbol.equals("=")) {
                unifications.add(start);
            }
            in.advance();
            return new Literal.Filter(List.of(comparison(symbol, left, term(0))), start);
        }
        if (!named) {
            throw expected("a comparison");
        }
        return new Literal.Atom((Struct) left, true, start);
    }

    private static Comparison comparison(String symbol, Term left, Term right) {
        return switch (symbol) {
            case "=", "==" -> new Comparison(Comparison.Operator.EQUAL, left, right);
            case "<" -> new Comparison(Comparison.Operator.LESS, left, right);
            case ">" -> new Comparison(Comparison.Operator.LESS, right, left);
            case "<=", "=<" -> new Comparison(Comparison.Operator.AT_MOST, left, right);
            case ">=" -> new Comparison(Comparison.Operator.AT_MOST, right, left);
            default -> new Comparison(Comparison.Operator.DIFFERENT, left, right);
        };
    }

    private Struct atom() {
        if (in.kind != Scanner.Kind.NAME) {
            throw expected("the name of a relation, starting with a lower-case letter");
        }
        return (Struct) term(0);
    }

    private Term term(int depth) {
        Scanner.Kind kind = in.kind;
        String name = in.text;
        if (kind == Scanner.Kind.SYMBOL || kind == Scanner.Kind.END) {
            throw expected("a term");
        }
        if (depth > MAX_DEPTH) {
            throw in.error("terms may nest " + MAX_DEPTH + " deep at most");
        }
        if (kind == Scanner.Kind.QUOTED) {
            name = program.notation().quote(name, in.spelling());
        }
        in.advance();
        if (kind == Scanner.Kind.VARIABLE) {
            return new Variable(name.equals("_") ? ANONYMOUS + generated++ : name);
        }
        if (kind != Scanner.Kind.NAME || !accept("(") || accept(")")) {
            return new Struct(name, List.of());
        }
        List<Term> args = new ArrayList<>(2);
        do {
            args.add(term(depth + 1));
        } while (accept(","));
        if (!accept(")")) {
            throw expected("',' or ')'");
        }
        return new Struct(name, args);
    }

    private boolean accept(String symbol) {
        boolean found = in.is(symbol);
        if (found) {
            in.advance();
        }
        return found;
    }

    private BadProgram expected(String what) {
        if (in.kind == Scanner.Kind.NAME && in.text.equals("is")) {
            return in.error("'is' is not supported; there is no arithmetic");
        }
        return in.error("expected " + what + ", but found "
                + (in.kind == Scanner.Kind.END ? "the end" : "'" + in.spelling() + "'"));
    }
}
