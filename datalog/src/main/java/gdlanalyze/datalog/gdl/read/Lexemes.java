package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.lower.Untranslatable;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A position in the tokens of an infix file, with the steps that its two grammars share. */
final class Lexemes {
    private static final int MAX_ERRORS = 100;

    private final List<InfixLexer.Lexeme> all;
    private Span joint = Span.START;
    private int at;
    private int depth;

    Lexemes(List<InfixLexer.Lexeme> all) {
        this.all = all;
    }

    /** Reads clauses to the end of the file. One that is broken adds a problem, and is left out. */
    List<Form> clauses(Supplier<List<Form>> clause, List<Diagnostic> problems) {
        List<Form> forms = new ArrayList<>();
        for (int errors = 0; !atEnd() && errors < MAX_ERRORS; ) {
            int start = at;
            try {
                forms.addAll(clause.get());
            } catch (Untranslatable error) {
                errors++;
                problems.add(error.diagnostic());
                recover(start);
            }
        }
        return forms;
    }

    /** Goes on at the next name that starts a line and is indented no further than the broken clause. */
    private void recover(int start) {
        depth = 0;
        for (at = Math.max(at, start + 1); !atEnd(); at++) {
            Span span = peek().span();
            if (peek().kind() == InfixLexer.Kind.NAME
                    && span.line() > last().line()
                    && span.column() <= all.get(start).span().column()) {
                return;
            }
        }
    }

    /** One operand, or several with one of the marks between them. */
    Form series(String connective, Set<String> marks, Supplier<Form> operand) {
        Span start = peek().span();
        List<Form> operands = new ArrayList<>(List.of(operand.get()));
        while (marks.stream().anyMatch(this::accept)) {
            joint = last();
            operands.add(operand.get());
        }
        return operands.size() == 1 ? operands.get(0) : group(connective, start, operands);
    }

    /** The place of the last mark that joined two operands. */
    Span joint() {
        return joint;
    }

    Form nested(Supplier<Form> part) {
        if (++depth > Brackets.MAX_DEPTH) {
            throw new Untranslatable(Check.LIMIT_EXCEEDED.error(
                    peek().span(), "this nests too deeply; the limit is " + Brackets.MAX_DEPTH));
        }
        Form form = part.get();
        depth--;
        return form;
    }

    /** An operator with its operands, from {@code start} to what was read last. */
    Form group(String name, Span start, List<Form> args) {
        Span span = start.to(last());
        return new Form.Group(
                Stream.concat(Stream.of(new Form.Word(name, span)), args.stream())
                        .toList(),
                span);
    }

    boolean atEnd() {
        return peek().kind() == InfixLexer.Kind.END;
    }

    InfixLexer.Lexeme peek() {
        return peek(0);
    }

    /** Past the end, it is the token that marks the end. */
    InfixLexer.Lexeme peek(int ahead) {
        return all.get(Math.min(at + ahead, all.size() - 1));
    }

    InfixLexer.Lexeme advance() {
        return all.get(at++);
    }

    InfixLexer.Lexeme previous() {
        return all.get(at - 1);
    }

    Span last() {
        return previous().span();
    }

    boolean accept(String operator) {
        boolean here = peek().is(operator);
        at += here ? 1 : 0;
        return here;
    }

    void expect(String operator) {
        if (!accept(operator)) {
            throw unexpected("'" + operator + "'");
        }
    }

    Untranslatable unexpected(String wanted) {
        String found = atEnd() ? "the end of the file" : "'" + peek().text() + "'";
        return Untranslatable.syntax(peek().span(), "expected " + wanted + ", but found " + found);
    }
}
