package gdlanalyze.analyses.lint.edit;

import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Printer;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes edits in the text of a file. It changes only what differs, and writes what is new as the author writes. */
public final class Patcher {
    private final SourceText text;
    private final RuleSheet sheet;
    private final boolean prefix;
    // The author's own text for each symbol and condition.
    private final Map<Term, String> phrases = new HashMap<>();
    private final String not;
    private final String and;
    private final String period;

    /** New text for the characters from one offset to another. */
    private record Splice(int from, int to, String text) {}

    /** The smallest part of a rule that an edit changes. */
    private record Change(Form form, Term into) {}

    public Patcher(String source, RuleSheet sheet) {
        this.text = new SourceText(source);
        this.sheet = sheet;
        this.prefix = sheet.dialect() == Dialect.KIF;
        boolean periods = sheet.dialect() == Dialect.INFIX
                && sheet.forms().stream().anyMatch(form -> text.of(form.span()).endsWith("."));
        this.period = periods ? "." : "";
        List<String> nots = new ArrayList<>();
        List<String> ands = new ArrayList<>();
        for (WrittenRule rule : prefix ? List.<WrittenRule>of() : WrittenRule.all(sheet)) {
            rule.form().args().forEach(part -> learn(part, nots));
            List<Form> parts = rule.form().args();
            if (parts.size() > 2) {
                ands.add(between(parts.get(1), parts.get(2)).contains("&") ? " & " : ", ");
            }
        }
        this.not = nots.isEmpty() ? periods ? "not " : "~" : nots.get(0);
        this.and = prefix ? " " : ands.isEmpty() ? periods ? ", " : " & " : ands.get(0);
    }

    private void learn(Form form, List<String> nots) {
        String written = text.of(form.span());
        if (isPlain(written) && !WrittenRule.isJunction(form.asTerm())) {
            phrases.putIfAbsent(form.asTerm(), written);
        }
        if (WrittenRule.isNegation(form.asTerm())) {
            Stream.of("~", "not ", "\\+ ")
                    .filter(mark -> written.startsWith(mark.strip()))
                    .forEach(nots::add);
        }
        form.args().forEach(part -> learn(part, nots));
    }

    /** Whether text can be copied to the middle of a line. */
    private boolean isPlain(String written) {
        return written.lines().count() <= 1
                && written.indexOf(sheet.dialect().commentMark()) < 0
                && !written.contains("/*");
    }

    /** The whole file after an edit. */
    public String apply(Edit edit) {
        WrittenRule rule = edit.rule();
        if (!edit.addsRules()) {
            return spliced(
                    0,
                    text.text().length(),
                    splice(change(rule.form(), edit.result().get(0)), rule));
        }
        Span span = rule.span();
        String line = text.line(span.endLine());
        int end = text.end(span);
        int lineEnd = text.offset(span.endLine(), 1) + line.length();
        String rest = text.text().substring(end, lineEnd).strip();
        boolean endsLine = rest.isEmpty()
                || rest.equals(".")
                || rest.charAt(0) == sheet.dialect().commentMark();
        String first = text.line(span.line());
        String gap = endsLine
                ? text.lineEnd()
                        + first.substring(
                                0, first.length() - first.stripLeading().length())
                : " ";
        int at = endsLine ? lineEnd : end;
        return spliced(
                0,
                text.text().length(),
                new Splice(
                        at,
                        at,
                        edit.result().stream()
                                .map(added -> gap
                                        + (edit.kind() == Edit.Kind.ADD_COPY ? copy(rule.form(), added) : rule(added)))
                                .collect(Collectors.joining())));
    }

    /** What an edit does, as an instruction without its place. */
    public String describe(Edit edit) {
        List<Struct> result = edit.result();
        if (edit.addsRules()) {
            return "add " + quote(result.get(0))
                    + (result.size() == 1
                            ? ""
                            : (result.size() == 2 ? " and " : " and so on to ") + quote(result.get(result.size() - 1)));
        }
        Change change = change(edit.rule().form(), result.get(0));
        Term old = change.form().asTerm();
        if (edit.kind() == Edit.Kind.ADD_CONDITION) {
            List<Term> added = new ArrayList<>(((Struct) change.into()).args());
            added.removeAll(isList(old) ? ((Struct) old).args() : List.of(old));
            return "add the condition" + (added.size() > 1 ? "s " : " ")
                    + added.stream().map(this::write).collect(Collectors.joining(" and "));
        }
        if (edit.kind() == Edit.Kind.DROP_CONDITION) {
            return "drop the condition " + write(((Struct) old).arg(mismatch((Struct) old, (Struct) change.into())));
        }
        for (WrittenRule.Leaf leaf : edit.kind() == Edit.Kind.NEGATE
                ? List.<WrittenRule.Leaf>of()
                : WrittenRule.leaves(edit.rule().term())) {
            Term now = Paths.get(result.get(0), leaf.path());
            if (!now.equals(leaf.atom())) {
                return "write " + write(now) + " for " + write(leaf.atom());
            }
        }
        return "write " + write(change.into()) + " for " + write(old);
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

    private String quote(Struct rule) {
        String written = rule(rule);
        return written.substring(0, written.length() - period.length());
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
                        ? new Splice(from, to, rule(now))
                        : list.arity() > now.arity()
                                ? drop(form.args(), mismatch(list, now), isRule)
                                : append(form.args(), now, isRule);
            }
            if (WrittenRule.isNegation(now)
                    && now.arg(0).equals(old)
                    && (prefix || !text.of(form.span()).contains(" "))) {
                return new Splice(from, to, prefix ? "(not " + text.of(form.span()) + ")" : not + text.of(form.span()));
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

    private Splice append(List<Form> parts, Struct longer, boolean isRule) {
        Form last = parts.get(parts.size() - 1);
        String line = text.line(last.span().line());
        String indent = line.substring(0, line.length() - line.stripLeading().length());
        boolean startsLine = last.span().column() == indent.length() + 1 && (isRule || parts.size() > 1);
        String gap = startsLine ? and.stripTrailing() + text.lineEnd() + indent : and;
        int at = text.end(last.span());
        return new Splice(
                at,
                at,
                longer.args().subList(parts.size(), longer.arity()).stream()
                        .map(added -> gap + write(added))
                        .collect(Collectors.joining()));
    }

    private String between(Form one, Form next) {
        return text.text().substring(text.end(one.span()), Math.max(text.end(one.span()), text.start(next.span())));
    }

    private String spliced(int from, int to, Splice splice) {
        return text.text().substring(from, splice.from())
                + splice.text()
                + text.text().substring(splice.to(), to);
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
            return write(term);
        }
        StringBuilder copied = new StringBuilder();
        int at = text.start(form.span());
        for (int i = 0; i < parts.size(); i++) {
            copied.append(text.text(), at, text.start(parts.get(i).span())).append(copy(parts.get(i), now.arg(i)));
            at = text.end(parts.get(i).span());
        }
        return copied.append(text.text(), at, text.end(form.span())).toString();
    }

    private String rule(Struct rule) {
        List<String> parts = rule.args().stream().map(this::write).toList();
        String body = String.join(and, parts.subList(1, parts.size()));
        if (body.isEmpty()) {
            return parts.get(0) + period;
        }
        return prefix
                ? "(<= " + parts.get(0) + " " + body + ")"
                : parts.get(0) + (rule.name().equals(WrittenRule.RULE) ? " :- " : " :: ") + body + period;
    }

    private String write(Term term) {
        if (prefix) {
            return Printer.prefix(term, sheet::spell);
        }
        String known = phrases.get(term);
        if (known != null) {
            return known;
        }
        if (!(term instanceof Struct struct)) {
            return term.toString().substring(1).toUpperCase(Locale.ROOT);
        }
        List<String> parts = struct.args().stream().map(this::write).toList();
        return switch (parts.isEmpty() ? "" : struct.name()) {
            case "" -> sheet.spell(struct.name());
            case "not" ->
                not
                        + (struct.arg(0) instanceof Struct inner && inner.name().equals("and")
                                ? "(" + parts.get(0) + ")"
                                : parts.get(0));
            case "and" -> String.join(and, parts);
            case "or" -> "(" + String.join(period.isEmpty() ? " | " : " ; ", parts) + ")";
            case Expression.TRANSITION -> String.join(" ==> ", parts);
            default -> sheet.spell(struct.name()) + "(" + String.join(",", parts) + ")";
        };
    }
}
