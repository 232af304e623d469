package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Lowering;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Reads prefix GDL. It reports every error that it finds, and leaves out the rules that they are in. */
public final class KifReader {
    private static final Set<String> CONNECTIVES = Set.of("not", "or", "and", "distinct");

    private final List<Diagnostic> problems = new ArrayList<>();
    private final Map<String, String> symbols = new HashMap<>();
    private final Map<String, String> spellings = new HashMap<>();

    /** A form taken apart: {@code p} and {@code (p)} both have no arguments. */
    private record Application(String name, List<Form> args, Span span) {
        boolean isVariable() {
            return name.startsWith("?");
        }
    }

    /** Abandons the rule being read. */
    private static final class Unreadable extends Exception {
        final transient Diagnostic diagnostic;

        Unreadable(Diagnostic diagnostic) {
            super(diagnostic.message(), null, false, false);
            this.diagnostic = diagnostic;
        }
    }

    private KifReader() {}

    public static Reading read(String text) {
        return read(text, Appendix.NONE.edit());
    }

    static Reading read(String text, BiFunction<List<Form>, List<Diagnostic>, List<Form>> edit) {
        List<Diagnostic> problems = new ArrayList<>();
        List<Token> tokens = Wrappers.unwrap(Lexer.tokens(text, problems));
        Optional<Diagnostic> residue = Residue.inPrefix(tokens);
        if (residue.isPresent()) {
            return Reading.refused(Dialect.KIF, residue.get());
        }
        for (Token token : tokens) {
            // A KIF symbol may hold these two characters, but not at its end.
            if (token.text().endsWith(":-")) {
                return Reading.refused(
                        Dialect.KIF,
                        Check.SYNTAX_ERROR.error(
                                token.span(),
                                "':-' is Prolog's arrow, and this file is prefix GDL; write (<= HEAD CONDITION ...)"));
            }
        }
        return interpret(edit.apply(Brackets.group(tokens, problems), problems), problems);
    }

    /** Gives forms their meaning, and adds to the problems met while grouping them. */
    static Reading interpret(List<Form> forms, List<Diagnostic> problems) {
        KifReader reader = new KifReader();
        reader.problems.addAll(problems);
        List<SourceRule> rules = new ArrayList<>();
        for (Form form : forms) {
            try {
                rules.add(reader.rule(form));
            } catch (Unreadable error) {
                reader.problems.add(error.diagnostic);
            }
        }
        reader.spellings.entrySet().removeIf(entry -> entry.getKey().equals(entry.getValue()));
        return new Reading(
                new RuleSheet(Dialect.KIF, rules, reader.spellings, forms, Lowering.NONE),
                List.copyOf(reader.problems));
    }

    /**
     * Reads one form in which rules may stand at any depth, such as a message of the match protocol.
     *
     * @throws IllegalArgumentException if the text is anything else; the message says why
     */
    public static Form readForm(String text) {
        List<Diagnostic> problems = new ArrayList<>();
        List<Token> tokens = Lexer.tokens(text, problems);
        if (!problems.isEmpty()) {
            throw new IllegalArgumentException(problems.get(0).message());
        }
        return Brackets.single(tokens);
    }

    /** Reads one term without variables, such as a move.
     *
     * @throws IllegalArgumentException if the text is anything else; the message says why
     */
    public static Struct readGroundTerm(String text) {
        KifReader reader = new KifReader();
        List<Form> forms = Brackets.group(Lexer.tokens(text, reader.problems), reader.problems);
        if (!reader.problems.isEmpty() || forms.size() != 1) {
            throw new IllegalArgumentException("'" + text + "' is not one term with matching brackets");
        }
        try {
            if (reader.term(forms.get(0)) instanceof Struct term && term.isGround()) {
                return term;
            }
            throw new IllegalArgumentException("'" + text + "' has a variable");
        } catch (Unreadable error) {
            throw new IllegalArgumentException("'" + text + "': " + error.getMessage(), error);
        }
    }

    private SourceRule rule(Form form) throws Unreadable {
        Application top = open(form);
        if (top.name().equals("=>")
                && !top.args().isEmpty()
                && Keywords.named(open(top.args().get(0)).name()).isPresent()) {
            throw syntax(form.span(), "'" + top.name() + "' is not GDL's arrow; write (<= HEAD CONDITION ...)");
        }
        if (!top.name().equals("<=")) {
            return new SourceRule(head(form), form.span(), List.of(), form.span());
        }
        if (top.args().isEmpty()) {
            throw syntax(form.span(), "a rule needs a head: (<= HEAD CONDITION ...)");
        }
        Form head = top.args().get(0);
        return new SourceRule(
                head(head),
                head.span(),
                formulas(top.args().subList(1, top.args().size())),
                form.span());
    }

    private Struct head(Form form) throws Unreadable {
        Application head = open(form);
        if (CONNECTIVES.contains(head.name())) {
            throw misuse(
                    head.span(), "'" + head.name() + "' may only stand in the body of a rule, not in a head or a fact");
        }
        return atom(head);
    }

    private List<Formula> formulas(List<Form> forms) throws Unreadable {
        List<Formula> formulas = new ArrayList<>();
        for (Form form : forms) {
            formulas.add(formula(open(form)));
        }
        return formulas;
    }

    private Formula formula(Application form) throws Unreadable {
        List<Form> args = form.args();
        return switch (form.name()) {
            case "or", "and" -> new Formula.Junction(form.name().equals("and"), formulas(args), form.span());
            case "not" -> {
                if (args.size() != 1) {
                    throw misuse(form.span(), "'not' takes one condition, but has " + args.size() + " here");
                }
                yield new Formula.Not(formula(open(args.get(0))), form.span());
            }
            case "distinct" -> {
                if (args.size() != 2) {
                    throw misuse(form.span(), "'distinct' takes two terms, but has " + args.size() + " here");
                }
                yield new Formula.Distinct(term(args.get(0)), term(args.get(1)), form.span());
            }
            default -> new Formula.Sentence(atom(form), form.span());
        };
    }

    private Struct atom(Application form) throws Unreadable {
        if (form.isVariable()) {
            throw syntax(form.span(), "the variable " + form.name() + " stands where a relation is expected");
        }
        if (form.name().equals("<=")) {
            throw syntax(form.span(), "'<=' may only come first in a rule: (<= HEAD CONDITION ...)");
        }
        return struct(form);
    }

    private Term term(Form form) throws Unreadable {
        Application term = open(form);
        return term.isVariable() ? new Variable(term.name()) : struct(term);
    }

    private Struct struct(Application form) throws Unreadable {
        List<Term> args = new ArrayList<>();
        for (Form arg : form.args()) {
            args.add(term(arg));
        }
        return new Struct(form.name(), args);
    }

    private Application open(Form form) throws Unreadable {
        if (form instanceof Form.Word word) {
            return new Application(symbol(word.text()), List.of(), form.span());
        }
        List<Form> items = ((Form.Group) form).items();
        if (items.isEmpty()) {
            throw syntax(form.span(), "empty brackets");
        }
        Application first = open(items.get(0));
        if (!first.args().isEmpty()) {
            throw syntax(form.span(), "a name must follow '(', not another bracket; there may be one pair too many");
        }
        if (first.isVariable() && items.size() > 1) {
            throw syntax(
                    first.span(), "the variable " + first.name() + " cannot be the name of a relation or function");
        }
        return new Application(first.name(), items.subList(1, items.size()), form.span());
    }

    private String symbol(String spelled) {
        String symbol = symbols.get(spelled);
        if (symbol == null) {
            symbol = spelled.toLowerCase(Locale.ROOT);
            symbols.put(spelled, symbol);
            spellings.putIfAbsent(symbol, spelled);
        }
        return symbol;
    }

    private static Unreadable syntax(Span span, String message) {
        return new Unreadable(Check.SYNTAX_ERROR.error(span, message));
    }

    private static Unreadable misuse(Span span, String message) {
        return new Unreadable(Check.KEYWORD_MISUSE.error(span, message));
    }
}
