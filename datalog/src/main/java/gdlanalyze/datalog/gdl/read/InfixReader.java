package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Calculation;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Lowering;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.lower.Builtin;
import gdlanalyze.datalog.gdl.lower.Operation;
import gdlanalyze.datalog.gdl.lower.Sugar;
import gdlanalyze.datalog.gdl.lower.Untranslatable;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads infix GDL, in its Stanford, ASP and Prolog spellings at once. */
final class InfixReader {
    private static final Set<String> DIVISIONS = Set.of("/", "\\", "mod", "rem", "div");
    private static final Set<String> COMPARISONS =
            Set.of("=", "==", "=:=", "<", ">", "<=", "=<", ">=", "!=", "\\=", "\\==", "=\\=");
    private static final Set<String> DIRECTIVES = Set.of(
            "module",
            "use_module",
            "dynamic",
            "discontiguous",
            "multifile",
            "thread_local",
            "table",
            "set_prolog_flag",
            "style_check",
            "initialization",
            "show");

    private static final Set<String> ONLY_PROLOG = Set.of("\\+", "\\=", "\\==", "=:=", "=\\=", "=<");
    private static final Set<String> EVALUATING = Set.of("is", "=:=", "=\\=", "<", ">", "<=", "=<", ">=");

    private final Lexemes input;
    private final InfixSymbols symbols;
    private final boolean usesPeriods;
    // The sums that stand where Prolog would not work them out.
    private final List<Span> bareSums = new ArrayList<>();

    private InfixReader(List<InfixLexer.Lexeme> lexemes, InfixSymbols symbols) {
        this.input = new Lexemes(lexemes);
        this.usesPeriods = lexemes.stream().filter(lexeme -> lexeme.is(".")).count() > 1;
        this.symbols = symbols.including(lexemes);
    }

    /** With {@code guessTurns}, a game that is written for turns by {@code control} is read so. */
    static Reading read(String text, Appendix appendix, boolean guessTurns, Budget clock) {
        List<InfixLexer.Lexeme> lexemes = InfixLexer.lexemes(text, Dialect.INFIX);
        List<InfixLexer.Lexeme> more = InfixLexer.lexemes(appendix.text(), Dialect.INFIX);
        Optional<Diagnostic> residue = Residue.inInfix(lexemes).or(() -> Residue.inInfix(more));
        if (residue.isPresent()) {
            return Reading.refused(Dialect.INFIX, residue.get());
        }
        InfixReader reader = new InfixReader(lexemes, new InfixSymbols());
        List<Diagnostic> problems = new ArrayList<>();
        List<Form> forms = reader.input.clauses(reader::clause, problems);
        InfixReader second = new InfixReader(more, reader.symbols);
        forms.addAll(appendix.edit().apply(second.input.clauses(second::clause, problems), problems));
        Reading read = KifReader.interpret(forms, problems);
        RuleSheet sheet =
                new RuleSheet(Dialect.INFIX, read.sheet().rules(), reader.symbols.spellings(), forms, Lowering.NONE);
        if (!read.problems().isEmpty()) {
            return new Reading(sheet, read.problems());
        }
        if (!reader.bareSums.isEmpty()
                && lexemes.stream()
                        .anyMatch(lexeme -> lexeme.is(lexeme.text()) && ONLY_PROLOG.contains(lexeme.text()))) {
            problems.add(
                    Check.NONSTANDARD_SYNTAX.warning(
                            reader.bareSums.get(0),
                            "this is worked out as a number, as in ASP, but Prolog would keep it as a term; write 'is' for the number, or a term such as pair(X,Y)"));
        }
        try {
            return new Reading(Sugar.remove(sheet, guessTurns && reader.usesPeriods, problems, clock), problems);
        } catch (Untranslatable error) {
            return Reading.refused(Dialect.INFIX, error.diagnostic());
        }
    }

    /** See {@link Sheets#clauses}. */
    static List<Form> clauses(String text, List<Diagnostic> problems) {
        InfixReader reader = new InfixReader(InfixLexer.lexemes(text, Dialect.INFIX), new InfixSymbols());
        return reader.input.clauses(reader::clause, problems);
    }

    /** See {@link Sheets#readGroundTerm}. */
    static Struct readGroundTerm(String text, RuleSheet game) {
        InfixReader reader = new InfixReader(InfixLexer.lexemes(text, Dialect.INFIX), new InfixSymbols(game));
        try {
            Form form = reader.primary();
            reader.input.accept(".");
            if (!reader.input.atEnd()) {
                throw reader.input.unexpected("nothing more");
            }
            if (form.asTerm() instanceof Struct term && term.isGround()) {
                return term;
            }
            throw new IllegalArgumentException("'" + text + "' has a variable");
        } catch (Untranslatable error) {
            throw new IllegalArgumentException(
                    "'" + text + "': " + error.diagnostic().message(), error);
        }
    }

    private List<Form> clause() {
        Span start = input.peek().span();
        if (input.accept(":-") || input.accept("#")) {
            if (!DIRECTIVES.contains(input.peek().text())) {
                throw Untranslatable.syntax(start, "GDL has no constraints and no such directive; a rule needs a head");
            }
            while (!input.atEnd() && !input.accept(".")) {
                input.advance();
            }
            return List.of();
        }
        Form head = primary();
        List<Form> body = input.accept(":-") ? conjuncts(disjunction()) : List.of();
        if (!input.accept(".") && !body.isEmpty()) {
            refuseRunOn(start);
        }
        if (head instanceof Form.Word word && TermOrder.isInteger(word.text())) {
            throw Untranslatable.syntax(start, "a number is no fact; is an operator missing before it?");
        }
        return definesDistinct(head, body)
                ? List.of()
                : List.of(input.group(
                        "<=",
                        start,
                        Stream.concat(Stream.of(head), body.stream()).toList()));
    }

    /** A file for Prolog has to define {@code distinct} itself. Any other definition than GDL's stays, and is an error. */
    private static boolean definesDistinct(Form head, List<Form> body) {
        List<Form> sides = operands(head, "distinct");
        if (sides.size() != 2 || body.size() != 1) {
            return false;
        }
        Form test = body.get(0);
        List<Form> compared = Stream.of(
                        operands(test, "distinct"),
                        operands(test, "dif"),
                        operands(test, "not").stream()
                                .flatMap(negated -> operands(negated, Builtin.EQUAL.symbol()).stream())
                                .toList())
                .flatMap(List::stream)
                .toList();
        return compared.size() == 2
                && variables(sides).size() == 2
                && variables(sides).equals(variables(compared));
    }

    private static Set<String> variables(List<Form> forms) {
        return forms.stream()
                .flatMap(form -> form instanceof Form.Word word && word.text().startsWith("?")
                        ? Stream.of(word.text())
                        : Stream.empty())
                .collect(Collectors.toSet());
    }

    /** A period is optional, so a slip could turn the rest of a rule into facts without a word. */
    private void refuseRunOn(Span start) {
        if (input.peek().is(":-") && input.joint().compareTo(start) > 0) {
            throw Untranslatable.syntax(
                    input.joint(),
                    "this joins the next rule to the one before; remove it, or add the missing condition");
        }
        Span next = input.peek().span();
        if (usesPeriods
                && !input.atEnd()
                && (next.line() == input.last().endLine() || next.column() > start.column())) {
            throw input.unexpected("',' or '.'");
        }
    }

    private static List<Form> conjuncts(Form form) {
        return applies(form, "and") ? operands(form, "and") : List.of(form);
    }

    private static boolean applies(Form form, String name) {
        return form instanceof Form.Group group
                && group.items().get(0) instanceof Form.Word word
                && word.text().equals(name);
    }

    /** None, unless the form applies this name. */
    private static List<Form> operands(Form form, String name) {
        return applies(form, name)
                ? ((Form.Group) form).items().stream().skip(1).toList()
                : List.of();
    }

    private Form disjunction() {
        return input.series("or", Set.of("|", ";"), () -> input.series("and", Set.of("&", ","), this::condition));
    }

    private Form condition() {
        Span start = input.peek().span();
        if (input.peek().is("~") || input.peek().is("\\+") || isWord("not")) {
            input.advance();
            return input.group("not", start, List.of(input.nested(this::condition)));
        }
        if (input.peek().is("(") && !startsComparison()) {
            input.advance();
            Form inner = input.nested(this::disjunction);
            input.expect(")");
            return inner instanceof Form.Group group ? new Form.Group(group.items(), start.to(input.last())) : inner;
        }
        int sums = bareSums.size();
        Form left = term();
        if (!isComparison(input.peek())) {
            return left instanceof Form.Word word && word.text().equals("true")
                    ? input.group("and", start, List.of())
                    : left;
        }
        String operator = input.advance().text();
        Form right = term();
        if (EVALUATING.contains(operator)) {
            bareSums.subList(sums, bareSums.size()).clear();
        }
        String name = switch (operator) {
            case "=", "==", "=:=", "is" -> Builtin.EQUAL.symbol();
            case "<", ">" -> Operation.onIntegers(Calculation.LESS).symbol();
            case "<=", "=<", ">=" -> Operation.onIntegers(Calculation.LEQ).symbol();
            default -> "distinct";
        };
        return input.group(name, start, operator.startsWith(">") ? List.of(right, left) : List.of(left, right));
    }

    private boolean isWord(String word) {
        return input.peek().kind() == InfixLexer.Kind.NAME
                && input.peek().text().equals(word);
    }

    private static boolean isComparison(InfixLexer.Lexeme lexeme) {
        return lexeme.kind() == InfixLexer.Kind.OPERATOR
                ? COMPARISONS.contains(lexeme.text())
                : lexeme.text().equals("is");
    }

    /** Whether the bracket here opens a tuple or a sum, and not a group of conditions. */
    private boolean startsComparison() {
        int open = 0;
        for (int ahead = 0; input.peek(ahead).kind() != InfixLexer.Kind.END && open <= Brackets.MAX_DEPTH; ahead++) {
            open += input.peek(ahead).is("(") ? 1 : input.peek(ahead).is(")") ? -1 : 0;
            if (open == 0) {
                InfixLexer.Lexeme next = input.peek(ahead + 1);
                return isComparison(next) || next.is("+") || next.is("-") || next.is("*");
            }
        }
        return false;
    }

    private Form term() {
        Form term = chain(Map.of("..", Builtin.RANGE.symbol()), this::sum);
        InfixLexer.Lexeme next = input.peek();
        if (DIVISIONS.contains(next.text())
                && next.span().line() == input.last().endLine()
                && !input.peek(1).is("(")) {
            throw Untranslatable.syntax(
                    next.span(), "'" + next.text() + "' is not supported; arithmetic has +, - and * only");
        }
        return term;
    }

    private Form sum() {
        return chain(
                Map.of(
                        "+", Operation.onIntegers(Calculation.PLUS).symbol(),
                        "-", Operation.onIntegers(Calculation.MINUS).symbol()),
                () -> chain(Map.of("*", Operation.onIntegers(Calculation.TIMES).symbol()), this::primary));
    }

    /** Operators of one rank, which bind to the left. Each nests the term one deeper. */
    private Form chain(Map<String, String> operators, Supplier<Form> operand) {
        return chain(operand.get(), operators, operand);
    }

    private Form chain(Form left, Map<String, String> operators, Supplier<Form> operand) {
        String symbol = input.peek().kind() == InfixLexer.Kind.OPERATOR
                ? operators.get(input.peek().text())
                : null;
        if (symbol == null) {
            return left;
        }
        Span sign = input.advance().span();
        if (!symbol.equals(Builtin.RANGE.symbol())) {
            bareSums.add(sign);
        }
        return input.nested(() ->
                chain(input.group(symbol, left.span(), List.of(left, operand.get())), operators, operand));
    }

    private Form primary() {
        InfixLexer.Lexeme first = input.peek();
        if (input.accept("(")) {
            List<Form> parts = arguments();
            return parts.size() == 1 ? parts.get(0) : input.group(symbols.tuple(), first.span(), parts);
        }
        if (first.is("-") && TermOrder.isInteger("-" + input.peek(1).text())) {
            input.advance();
            return new Form.Word("-" + input.advance().text(), first.span().to(input.last()));
        }
        if (first.kind() != InfixLexer.Kind.NAME && first.kind() != InfixLexer.Kind.VARIABLE) {
            throw input.unexpected("a name");
        }
        Form name = new Form.Word(symbols.symbol(input.advance()), first.span());
        if (!input.accept("(")) {
            return name;
        }
        List<Form> items = new ArrayList<>(List.of(name));
        if (!input.accept(")")) {
            items.addAll(arguments());
        }
        return new Form.Group(items, first.span().to(input.last()));
    }

    private List<Form> arguments() {
        List<Form> args = new ArrayList<>();
        do {
            args.add(input.nested(this::term));
        } while (input.accept(","));
        input.expect(")");
        return args;
    }
}
