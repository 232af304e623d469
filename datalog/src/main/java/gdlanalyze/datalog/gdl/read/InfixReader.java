package gdlanalyze.datalog.gdl.read;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.lower.Builtin;
import gdlanalyze.datalog.gdl.lower.Epilog;
import gdlanalyze.datalog.gdl.lower.Sugar;
import gdlanalyze.datalog.gdl.lower.Untranslatable;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads infix GDL, in its Stanford, ASP and Prolog spellings at once, and Epilog. */
final class InfixReader {
    private static final int MAX_ERRORS = 100;
    private static final Set<String> DIVISIONS = Set.of("/", "\\", "mod", "rem", "div");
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
            "initialization");

    private final List<InfixLexer.Lexeme> lexemes;
    private final InfixSymbols symbols;
    private final boolean usesPeriods;
    private Span joint = Span.START;
    private int at;
    private int depth;

    private InfixReader(List<InfixLexer.Lexeme> lexemes) {
        this.lexemes = lexemes;
        this.usesPeriods = lexemes.stream().filter(lexeme -> lexeme.is(".")).count() > 1;
        this.symbols = new InfixSymbols(lexemes);
    }

    static Reading read(String text, Dialect dialect) {
        InfixReader reader = new InfixReader(InfixLexer.lexemes(text, dialect));
        List<Diagnostic> problems = new ArrayList<>();
        List<Form> forms = new ArrayList<>();
        while (reader.peek().kind() != InfixLexer.Kind.END && problems.size() < MAX_ERRORS) {
            int start = reader.at;
            try {
                forms.addAll(reader.clause(dialect));
            } catch (Untranslatable error) {
                problems.add(error.diagnostic());
                reader.recover(start);
            }
        }
        Reading read = KifReader.interpret(forms, problems);
        RuleSheet sheet =
                new RuleSheet(dialect, read.sheet().rules(), reader.symbols.spellings(), forms, Optional.empty());
        try {
            return new Reading(
                    !read.problems().isEmpty()
                            ? sheet
                            : dialect == Dialect.EPILOG ? Epilog.translate(sheet) : Sugar.remove(sheet),
                    read.problems());
        } catch (Untranslatable error) {
            return Reading.refused(dialect, error.diagnostic());
        }
    }

    /** Goes on at the next name that starts a line and is indented no further than the broken clause. */
    private void recover(int start) {
        depth = 0;
        for (at = Math.max(at, start + 1); peek().kind() != InfixLexer.Kind.END; at++) {
            Span span = peek().span();
            if (peek().kind() == InfixLexer.Kind.NAME
                    && span.line() > last().line()
                    && span.column() <= lexemes.get(start).span().column()) {
                return;
            }
        }
    }

    private List<Form> clause(Dialect dialect) {
        Span start = peek().span();
        if (accept(":-") || accept("#")) {
            if (!DIRECTIVES.contains(peek().text()) && !peek().text().equals("show")) {
                throw Untranslatable.syntax(start, "GDL has no constraints and no such directive; a rule needs a head");
            }
            while (peek().kind() != InfixLexer.Kind.END && !accept(".")) {
                at++;
            }
            return List.of();
        }
        Form head = primary();
        List<Form> heads = new ArrayList<>(List.of(head));
        List<Form> body = List.of();
        if (accept(":-")) {
            body = conjuncts(disjunction());
        } else if (dialect == Dialect.EPILOG && accept("::")) {
            Form effects = disjunction();
            if (peek().is("=>")) {
                throw Untranslatable.syntax(peek().span(), "the arrow between the conditions and the effects is '==>'");
            }
            if (accept("==>")) {
                body = conjuncts(effects);
                effects = disjunction();
            }
            heads.clear();
            conjuncts(effects)
                    .forEach(effect -> heads.add(group(Builtin.UPDATE.symbol(), effect.span(), List.of(head, effect))));
        }
        if (!accept(".") && !body.isEmpty()) {
            refuseRunOn(start);
        }
        if (head instanceof Form.Word word && TermOrder.isInteger(word.text())) {
            throw Untranslatable.syntax(start, "a number is no fact; is an operator missing before it?");
        }
        List<Form> rules = new ArrayList<>();
        for (Form one : heads) {
            rules.add(group(
                    "<=",
                    start.to(last()),
                    Stream.concat(Stream.of(one), body.stream()).toList()));
        }
        return rules;
    }

    /** A period is optional, so a slip could turn the rest of a rule into facts without a word. */
    private void refuseRunOn(Span start) {
        if ((peek().is(":-") || peek().is("::")) && joint.compareTo(start) > 0) {
            throw Untranslatable.syntax(
                    joint, "this joins the next rule to the one before; remove it, or add the missing condition");
        }
        Span next = peek().span();
        if (usesPeriods
                && peek().kind() != InfixLexer.Kind.END
                && (next.line() == last().endLine() || next.column() > start.column())) {
            throw unexpected("',' or '.'");
        }
    }

    private static List<Form> conjuncts(Form form) {
        return form instanceof Form.Group group
                        && group.items().get(0) instanceof Form.Word word
                        && word.text().equals("and")
                ? group.items().subList(1, group.items().size())
                : List.of(form);
    }

    private Form disjunction() {
        return series("or", "|", ";", () -> series("and", "&", ",", this::condition));
    }

    private Form series(String connective, String mark, String otherMark, Supplier<Form> operand) {
        Span start = peek().span();
        List<Form> operands = new ArrayList<>();
        operands.add(operand.get());
        while (accept(mark) || accept(otherMark)) {
            joint = last();
            operands.add(operand.get());
        }
        return operands.size() == 1 ? operands.get(0) : group(connective, start.to(last()), operands);
    }

    private Form condition() {
        Span start = peek().span();
        if (accept("~") || accept("\\+") || acceptWord("not")) {
            Form operand = nested(this::condition);
            return group("not", start.to(last()), List.of(operand));
        }
        if (peek().is("(") && !startsComparison()) {
            at++;
            Form inner = nested(this::disjunction);
            expect(")");
            return inner instanceof Form.Group group ? new Form.Group(group.items(), start.to(last())) : inner;
        }
        Form left = term();
        if (!isComparison(peek())) {
            return left instanceof Form.Word word && word.text().equals("true") ? group("and", start, List.of()) : left;
        }
        String operator = lexemes.get(at++).text();
        Form right = term();
        Span span = start.to(last());
        return switch (operator) {
            case "=", "==", "=:=", "is" -> group(Builtin.EQUAL.symbol(), span, List.of(left, right));
            case "<" -> group(Builtin.LESS.symbol(), span, List.of(left, right));
            case ">" -> group(Builtin.LESS.symbol(), span, List.of(right, left));
            case "<=", "=<" -> group(Builtin.AT_MOST.symbol(), span, List.of(left, right));
            case ">=" -> group(Builtin.AT_MOST.symbol(), span, List.of(right, left));
            default -> group("distinct", span, List.of(left, right));
        };
    }

    private static boolean isComparison(InfixLexer.Lexeme lexeme) {
        return lexeme.kind() == InfixLexer.Kind.OPERATOR
                ? Set.of("=", "==", "=:=", "<", ">", "<=", "=<", ">=", "!=", "\\=", "\\==", "=\\=")
                        .contains(lexeme.text())
                : lexeme.text().equals("is");
    }

    /** Whether the bracket here opens a tuple or a sum, and not a group of conditions. */
    private boolean startsComparison() {
        int open = 0;
        for (int end = at; end + 1 < lexemes.size() && open <= Brackets.MAX_DEPTH; end++) {
            open += lexemes.get(end).is("(") ? 1 : lexemes.get(end).is(")") ? -1 : 0;
            if (open == 0) {
                InfixLexer.Lexeme next = lexemes.get(end + 1);
                return isComparison(next) || next.is("+") || next.is("-") || next.is("*");
            }
        }
        return false;
    }

    private Form term() {
        Form term = chain(
                Map.of("..", Builtin.RANGE),
                () -> chain(
                        Map.of("+", Builtin.PLUS, "-", Builtin.MINUS),
                        () -> chain(Map.of("*", Builtin.TIMES), this::primary)));
        if (DIVISIONS.contains(peek().text())
                && peek().span().line() == last().endLine()
                && !lexemes.get(at + 1).is("(")) {
            throw Untranslatable.syntax(
                    peek().span(), "'" + peek().text() + "' is not supported; arithmetic has +, - and * only");
        }
        return term;
    }

    /** Operators of one rank, which bind to the left. Each nests the term one deeper. */
    private Form chain(Map<String, Builtin> operators, Supplier<Form> operand) {
        Form left = operand.get();
        int before = depth;
        while (peek().kind() == InfixLexer.Kind.OPERATOR && operators.containsKey(peek().text())) {
            Builtin operator = requireNonNull(operators.get(lexemes.get(at++).text()));
            depth++;
            List<Form> operands = List.of(left, nested(operand));
            left = group(operator.symbol(), left.span().to(last()), operands);
        }
        depth = before;
        return left;
    }

    private Form primary() {
        InfixLexer.Lexeme first = peek();
        if (accept("(")) {
            List<Form> parts = arguments();
            return parts.size() == 1
                    ? parts.get(0)
                    : group("tuple", first.span().to(last()), parts);
        }
        if (first.is("-") && TermOrder.isInteger("-" + lexemes.get(at + 1).text())) {
            at += 2;
            return new Form.Word("-" + lexemes.get(at - 1).text(), first.span().to(last()));
        }
        if (first.kind() != InfixLexer.Kind.NAME && first.kind() != InfixLexer.Kind.VARIABLE) {
            throw unexpected("a name");
        }
        at++;
        Form name = new Form.Word(symbols.symbol(first), first.span());
        if (!accept("(")) {
            return name;
        }
        List<Form> items = new ArrayList<>(List.of(name));
        if (!accept(")")) {
            items.addAll(arguments());
        }
        return new Form.Group(items, first.span().to(last()));
    }

    private List<Form> arguments() {
        List<Form> args = new ArrayList<>();
        do {
            args.add(nested(this::term));
        } while (accept(","));
        expect(")");
        return args;
    }

    private Form nested(Supplier<Form> part) {
        if (++depth > Brackets.MAX_DEPTH) {
            throw new Untranslatable(Check.LIMIT_EXCEEDED.error(
                    peek().span(), "this nests too deeply; the limit is " + Brackets.MAX_DEPTH));
        }
        Form form = part.get();
        depth--;
        return form;
    }

    private static Form group(String name, Span span, List<Form> args) {
        return new Form.Group(
                Stream.concat(Stream.of(new Form.Word(name, span)), args.stream())
                        .toList(),
                span);
    }

    private InfixLexer.Lexeme peek() {
        return lexemes.get(at);
    }

    private Span last() {
        return lexemes.get(at - 1).span();
    }

    private boolean accept(String operator) {
        boolean here = peek().is(operator);
        at += here ? 1 : 0;
        return here;
    }

    private boolean acceptWord(String word) {
        boolean here = peek().kind() == InfixLexer.Kind.NAME && peek().text().equals(word);
        at += here ? 1 : 0;
        return here;
    }

    private void expect(String operator) {
        if (!accept(operator)) {
            throw unexpected("'" + operator + "'");
        }
    }

    private Untranslatable unexpected(String wanted) {
        String found = peek().kind() == InfixLexer.Kind.END ? "the end of the file" : "'" + peek().text() + "'";
        return Untranslatable.syntax(peek().span(), "expected " + wanted + ", but found " + found);
    }
}
