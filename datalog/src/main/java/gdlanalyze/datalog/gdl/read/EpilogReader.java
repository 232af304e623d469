package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Calculation;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Lowering;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.gdl.epilog.Library;
import gdlanalyze.datalog.gdl.epilog.Review;
import gdlanalyze.datalog.gdl.lower.Epilog;
import gdlanalyze.datalog.gdl.lower.Untranslatable;
import gdlanalyze.datalog.lang.Span;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Epilog by the grammar of Stanford's reader. What that rejects is an error, since it then loads no rules at all. */
final class EpilogReader {
    private static final String REJECTED = "; Stanford's reader loads no rules from such a file";
    private static final Pattern NEGATIVE = Pattern.compile("-\\d+");
    private static final Pattern FOREIGN_CHARACTER = Pattern.compile("[^\\x00-\\x7F]");

    private final Lexemes input;
    private final InfixSymbols symbols;
    private final List<Diagnostic> problems = new ArrayList<>();

    private EpilogReader(List<InfixLexer.Lexeme> lexemes, InfixSymbols symbols) {
        this.input = new Lexemes(lexemes);
        this.symbols = symbols.including(lexemes);
    }

    static Reading read(String text, Appendix appendix, Budget clock) {
        List<InfixLexer.Lexeme> lexemes = InfixLexer.lexemes(text, Dialect.EPILOG);
        List<InfixLexer.Lexeme> more = InfixLexer.lexemes(appendix.text(), Dialect.EPILOG);
        Optional<Diagnostic> residue = Stream.of(lexemes, more)
                .flatMap(some -> Residue.inInfix(some).or(() -> foreignCharacter(some)).stream())
                .findFirst();
        if (residue.isPresent()) {
            return Reading.refused(Dialect.EPILOG, residue.get());
        }
        EpilogReader reader = new EpilogReader(lexemes, new InfixSymbols());
        List<Diagnostic> problems = reader.problems;
        List<Form> forms = reader.input.clauses(reader::clause, problems);
        EpilogReader second = new EpilogReader(more, reader.symbols);
        forms.addAll(appendix.edit().apply(second.input.clauses(second::clause, problems), problems));
        problems.addAll(second.problems);
        RuleSheet sheet = new RuleSheet(Dialect.EPILOG, List.of(), reader.symbols.spellings(), forms, Lowering.NONE);
        Library library = new Library(forms);
        if (problems.stream().noneMatch(Diagnostic::isError)) {
            problems.addAll(Review.of(library, sheet::spell));
        }
        try {
            return new Reading(
                    problems.stream().anyMatch(Diagnostic::isError)
                            ? sheet
                            : Epilog.translate(sheet, library, problems, clock),
                    problems);
        } catch (Untranslatable error) {
            problems.add(error.diagnostic());
            return new Reading(sheet, problems);
        }
    }

    /** See {@link Sheets#clauses}. */
    static List<Form> clauses(String text, List<Diagnostic> problems) {
        EpilogReader reader = new EpilogReader(InfixLexer.lexemes(text, Dialect.EPILOG), new InfixSymbols());
        return reader.input.clauses(reader::clause, problems);
    }

    private static Optional<Diagnostic> foreignCharacter(List<InfixLexer.Lexeme> lexemes) {
        return lexemes.stream()
                .filter(lexeme -> !lexeme.text().startsWith("\""))
                .flatMap(lexeme -> FOREIGN_CHARACTER
                        .matcher(lexeme.text())
                        .results()
                        .map(found -> Check.SYNTAX_ERROR.error(
                                lexeme.span(),
                                "the character "
                                        + Residue.describe(found.group().codePointAt(0)) + " is not ASCII" + REJECTED)))
                .findFirst();
    }

    private List<Form> clause() {
        if (input.accept(".")) {
            return List.of();
        }
        Form head = conjunction();
        if (head instanceof Form.Word word
                && Calculation.isNumber(word.text())
                && !input.peek().is("::")) {
            throw Untranslatable.syntax(head.span(), "a number is no fact; is an operator missing before it?");
        }
        if (!input.accept(Expression.RULE) && !input.accept(Expression.HANDLER)) {
            refuseLeftovers();
            return List.of(head);
        }
        String operator = input.previous().text();
        Span sign = input.last();
        Form body = transition();
        if (input.peek().is(Expression.RULE) || input.peek().is(Expression.HANDLER)) {
            throw Untranslatable.syntax(
                    input.joint().compareTo(head.span()) > 0 ? input.joint() : sign,
                    "this joins the next rule to the one before; remove it, or add the missing condition");
        }
        refuseLeftovers();
        Form clause = input.group(operator, head.span(), List.of(head, body));
        input.accept(".");
        return List.of(new Form.Group(((Form.Group) clause).items(), head.span().to(input.last())));
    }

    private void refuseLeftovers() {
        InfixLexer.Lexeme next = input.peek();
        String problem = switch (next.kind() == InfixLexer.Kind.OPERATOR ? next.text() : "") {
            case "," -> "Epilog joins conditions with '&', not ','" + REJECTED;
            case ";" -> "Epilog has '|' for \"or\" and '%' for comments, but no ';'" + REJECTED;
            case "=>" -> "the arrow between the conditions and the effects is '==>'";
            case "=", "==", "!=", "\\=", "\\==", "<", ">", "<=", "=<", ">=" ->
                "Epilog has no '" + next.text() + "', but 'same', 'distinct', 'less' and 'leq'" + REJECTED;
            case ":=" -> "Epilog's function definitions, with ':=', are not supported";
            case "!" -> "Epilog's lists are not supported";
            default -> "";
        };
        if (!problem.isEmpty()) {
            throw Untranslatable.syntax(next.span(), problem);
        }
    }

    private Form transition() {
        Form conditions = input.series("or", Set.of("|"), this::conjunction);
        return input.accept("==>")
                ? input.group(
                        Expression.TRANSITION, conditions.span(), List.of(conditions, input.nested(this::transition)))
                : conditions;
    }

    private Form conjunction() {
        return input.series("and", Set.of("&"), this::primary);
    }

    private Form primary() {
        InfixLexer.Lexeme first = input.peek();
        if (input.accept("~")) {
            return input.group("not", first.span(), List.of(input.nested(this::primary)));
        }
        if (input.accept("(")) {
            Form inner = input.nested(this::transition);
            refuseLeftovers();
            input.expect(")");
            return inner instanceof Form.Group group
                    ? new Form.Group(group.items(), first.span().to(input.last()))
                    : inner;
        }
        Form.Word name = name();
        if (!input.accept("(")) {
            return name;
        }
        if (first.kind() == InfixLexer.Kind.VARIABLE) {
            throw Untranslatable.syntax(
                    first.span(), "the variable " + first.text() + " cannot be the name of a relation or function");
        }
        if (input.peek().is(")")) {
            throw Untranslatable.syntax(
                    first.span(),
                    "in Epilog " + first.text() + "() is not " + first.text()
                            + ", and empty brackets are not supported; leave them out");
        }
        List<Form> items = new ArrayList<>(List.of(name));
        do {
            items.add(input.nested(this::transition));
        } while (input.accept(","));
        refuseLeftovers();
        input.expect(")");
        return new Form.Group(items, first.span().to(input.last()));
    }

    private Form.Word name() {
        InfixLexer.Lexeme name = input.peek();
        String text = name.text();
        if (name.is("[")) {
            throw Untranslatable.syntax(name.span(), "Epilog's lists are not supported");
        }
        if (name.is("'") || name.is("\\+")) {
            throw Untranslatable.syntax(
                    name.span(), (name.is("'") ? "Epilog has no single quotes" : "Epilog negates with '~'") + REJECTED);
        }
        if (name.kind() != InfixLexer.Kind.NAME && name.kind() != InfixLexer.Kind.VARIABLE) {
            throw input.unexpected("a name");
        }
        input.advance();
        if (NEGATIVE.matcher(text).matches()) {
            return new Form.Word(new BigInteger(text).toString(), name.span());
        }
        if (text.startsWith("_") && text.length() > 1) {
            throw Untranslatable.syntax(
                    name.span(), "in Epilog '_' stands alone, so " + text + " is no variable" + REJECTED);
        }
        if ("+-*".indexOf(text.charAt(0)) >= 0) {
            throw Untranslatable.syntax(
                    name.span(),
                    "in Epilog no name starts with '" + text.charAt(0)
                            + "' but a negative integer, and arithmetic is written as in plus(X,1,Y)");
        }
        if (text.equals("not")
                && !input.peek().is("(")
                && input.peek().span().line() == name.span().line()
                && input.peek().kind() == InfixLexer.Kind.NAME) {
            throw Untranslatable.syntax(
                    name.span(), "Epilog negates with '~'; it reads 'not' as a name, and what follows as a new fact");
        }
        warnOfOtherReading(name);
        return new Form.Word(symbols.symbol(name), name.span());
    }

    private void warnOfOtherReading(InfixLexer.Lexeme name) {
        String text = name.text();
        if (text.startsWith("\"")) {
            String bare = text.substring(1, text.length() - 1);
            if (symbols.isName(bare)) {
                problems.add(Check.NONSTANDARD_SYNTAX.warning(
                        name.span(), "in Epilog the quotes are part of the name, so " + text + " is not " + bare));
            }
        } else if (text.endsWith(".")
                || (text.contains(".")
                        && !Calculation.isNumber(text)
                        && (text.startsWith(".") || input.peek().is("(")))) {
            problems.add(Check.NONSTANDARD_SYNTAX.warning(
                    name.span(),
                    "in Epilog a period is part of the name that it touches, so this is the name '" + text
                            + "'; a clause needs no period"));
        }
    }
}
