package gdlanalyze.analyses.lint.edit;

import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes edits in the text of a file. It changes only what differs, and writes what is new as the author writes. */
public final class Patcher {
    private final SourceText text;
    private final RuleSheet sheet;
    private final boolean prefix;
    private final TermWriter writer;
    private final String and;

    /** New text for the characters from one offset to another. */
    private record Splice(int from, int to, String text) {}

    /** The smallest part of a rule that an edit changes. */
    private record Change(Form form, Term into) {}

    public Patcher(String source, RuleSheet sheet) {
        this.text = new SourceText(source);
        this.sheet = sheet;
        this.prefix = sheet.dialect() == Dialect.KIF;
        this.writer = new TermWriter(text, sheet);
        this.and = writer.and();
    }

    /** The whole file after an edit. */
    public String apply(Edit edit) {
        WrittenRule rule = edit.rule();
        if (!edit.addsRules()) {
            return spliced(splice(change(rule.form(), edit.result().get(0)), rule));
        }
        Span span = rule.span();
        String line = text.line(span.endLine());
        int end = text.end(span);
        int lineEnd = text.offset(span.endLine(), 1) + line.length();
        String rest = text.text().substring(end, lineEnd).strip();
        boolean endsLine = rest.isEmpty()
                || rest.equals(".")
                || rest.charAt(0) == sheet.dialect().commentMark();
        List<Form> parts = rule.form().args();
        boolean spaced = span.endLine() < text.lines()
                && text.line(span.endLine() + 1).isBlank()
                && !rule.isFact()
                && span.line() > 1
                && text.line(span.line() - 1).isBlank();
        String gap = endsLine ? text.lineEnd().repeat(spaced ? 2 : 1) + indentOf(span) : " ";
        String between = rule.isFact() ? and : gapBefore(parts.get(1).span());
        int at = endsLine ? lineEnd : end;
        return spliced(new Splice(
                at,
                at,
                edit.result().stream()
                        .map(added -> gap
                                + (edit.kind() == Edit.Kind.ADD_COPY
                                        ? copy(rule.form(), added)
                                        : writer.newRule(added, between)))
                        .collect(Collectors.joining())));
    }

    /** What an edit does, as an instruction without its place. */
    public String describe(Edit edit) {
        List<Struct> result = edit.result();
        if (edit.addsRules()) {
            return "add " + writer.quote(result.get(0))
                    + (result.size() == 1
                            ? ""
                            : (result.size() == 2 ? " and " : " and so on to ")
                                    + writer.quote(result.get(result.size() - 1)));
        }
        Change change = change(edit.rule().form(), result.get(0));
        Term old = change.form().asTerm();
        if (edit.kind() == Edit.Kind.ADD_CONDITION || edit.kind() == Edit.Kind.ADD_EFFECT) {
            List<Term> added = new ArrayList<>(((Struct) change.into()).args());
            added.removeAll(isList(old) ? ((Struct) old).args() : List.of(old));
            return (edit.kind() == Edit.Kind.ADD_EFFECT ? "add the effect" : "add the condition")
                    + (added.size() > 1 ? "s " : " ")
                    + added.stream().map(writer::write).collect(Collectors.joining(" and "));
        }
        if (edit.kind() == Edit.Kind.DROP_CONDITION) {
            return "drop the condition "
                    + writer.write(((Struct) old).arg(mismatch((Struct) old, (Struct) change.into())));
        }
        for (WrittenRule.Leaf leaf : edit.kind() == Edit.Kind.NEGATE
                ? List.<WrittenRule.Leaf>of()
                : WrittenRule.leaves(edit.rule().term())) {
            Term now = Paths.get(result.get(0), leaf.path());
            if (!now.equals(leaf.atom())) {
                UnaryOperator<Term> signed = atom -> leaf.positive() ? atom : Struct.of("not", atom);
                return "write " + writer.write(signed.apply(now)) + " for " + writer.write(signed.apply(leaf.atom()));
            }
        }
        return "write " + writer.write(change.into()) + " for " + writer.write(old);
    }

    /** Where a reader should look: the head or condition that is changed, or else the whole rule. */
    public static Span place(Edit edit) {
        List<Form> parts = edit.rule().form().args();
        Struct result = edit.result().get(0);
        return edit.addsRules() || parts.size() != result.arity()
                ? edit.rule().span()
                : parts.get(Math.min(parts.size() - 1, mismatch(edit.rule().term(), result)))
                        .span();
    }

    private static boolean isList(Term term) {
        return WrittenRule.isJunction(term)
                || (term instanceof Struct struct && struct.name().equals(WrittenRule.RULE));
    }

    private static int mismatch(Struct one, Struct other) {
        int at = 0;
        while (at < one.arity() && at < other.arity() && one.arg(at).equals(other.arg(at))) {
            at++;
        }
        return at;
    }

    private static Change change(Form form, Term into) {
        if (form.asTerm() instanceof Struct old
                && into instanceof Struct now
                && old.signature().equals(now.signature())) {
            int at = mismatch(old, now);
            if (at < old.arity()
                    && old.args().subList(at + 1, old.arity()).equals(now.args().subList(at + 1, now.arity()))) {
                return change(form.args().get(at), now.arg(at));
            }
        }
        return new Change(form, into);
    }

    private Splice splice(Change change, WrittenRule rule) {
        Form form = change.form();
        Term old = form.asTerm();
        int from = text.start(form.span());
        int to = text.end(form.span());
        if (change.into() instanceof Struct now) {
            if (old instanceof Struct list
                    && isList(list)
                    && list.name().equals(now.name())
                    && list.arity() != now.arity()) {
                boolean isRule = form.span().equals(rule.span());
                return isRule && Math.min(list.arity(), now.arity()) == 1
                        ? new Splice(from, to, writer.rule(now, and))
                        : list.arity() > now.arity()
                                ? drop(form.args(), mismatch(list, now), isRule)
                                : insert(form.args(), mismatch(list, now), now, isRule);
            }
            if (WrittenRule.isNegation(now)
                    && now.arg(0).equals(old)
                    && (prefix || !text.of(form.span()).contains(" "))) {
                return new Splice(
                        from, to, prefix ? "(not " + text.of(form.span()) + ")" : writer.not() + text.of(form.span()));
            }
        }
        return new Splice(from, to, copy(form, change.into()));
    }

    /** Takes a gap with it, but no comment. */
    private Splice drop(List<Form> parts, int at, boolean isRule) {
        Span span = parts.get(at).span();
        boolean first = at == (isRule ? 1 : 0) && at + 1 < parts.size();
        String gap = first ? between(parts.get(at), parts.get(at + 1)) : between(parts.get(at - 1), parts.get(at));
        int from = text.start(span) - (first ? 0 : gap.length());
        int to = text.end(span) + (first ? gap.length() : 0);
        boolean commented = gap.indexOf(sheet.dialect().commentMark()) >= 0;
        return new Splice(from, to, !commented ? "" : prefix ? gap : gap.replaceFirst("^\\s*[,&|;]", ""));
    }

    /** Puts the new parts of a longer list at a position, on lines of their own if their neighbour has one. */
    private Splice insert(List<Form> parts, int position, Struct longer, boolean isRule) {
        boolean atEnd = position == parts.size();
        Span near = parts.get(atEnd ? position - 1 : position).span();
        // A comment at the end of the line must stay with its own condition.
        boolean commented =
                atEnd && text.line(near.endLine()).indexOf(sheet.dialect().commentMark()) >= 0;
        String gap = !commented && (isRule || parts.size() > 1) ? gapBefore(near) : and;
        int at = atEnd ? text.end(near) : text.start(near);
        return new Splice(
                at,
                at,
                longer.args().subList(position, position + longer.arity() - parts.size()).stream()
                        .map(added -> atEnd ? gap + writer.write(added) : writer.write(added) + gap)
                        .collect(Collectors.joining()));
    }

    /** What separates two conditions, in the layout of this one. */
    private String gapBefore(Span condition) {
        String indent = indentOf(condition);
        return condition.column() == indent.length() + 1 ? and.stripTrailing() + text.lineEnd() + indent : and;
    }

    private String indentOf(Span span) {
        String line = text.line(span.line());
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    private String between(Form one, Form next) {
        return text.text().substring(text.end(one.span()), Math.max(text.end(one.span()), text.start(next.span())));
    }

    private String spliced(Splice splice) {
        return text.text().substring(0, splice.from())
                + splice.text()
                + text.text().substring(splice.to());
    }

    /** A term in the layout of a form of the same build. */
    private String copy(Form form, Term term) {
        if (form.asTerm().equals(term)) {
            return text.of(form.span());
        }
        List<Form> parts = form.args();
        if (!(term instanceof Struct now)
                || parts.isEmpty()
                || !form.name().equals(now.name())
                || parts.size() != now.arity()
                || IntStream.range(1, parts.size())
                        .anyMatch(i ->
                                parts.get(i - 1).span().compareTo(parts.get(i).span()) > 0)) {
            return writer.write(term);
        }
        StringBuilder copied = new StringBuilder();
        int at = text.start(form.span());
        for (int i = 0; i < parts.size(); i++) {
            copied.append(text.text(), at, text.start(parts.get(i).span())).append(copy(parts.get(i), now.arg(i)));
            at = text.end(parts.get(i).span());
        }
        return copied.append(text.text(), at, text.end(form.span())).toString();
    }
}
