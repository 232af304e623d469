package gdlanalyze.datalog.gdl.symbol;

import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.epilog.Builtins;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.gdl.symbol.Occurrence.Use;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Lists the symbols of one clause. */
final class ClauseWalker {
    private final SourceText text;
    private final Dialect dialect;
    private final Form clause;
    private final List<Occurrence> found = new ArrayList<>();

    ClauseWalker(SourceText text, Dialect dialect, Form clause) {
        this.text = text;
        this.dialect = dialect;
        this.clause = clause;
    }

    List<Occurrence> walk() {
        List<Form> parts = clause.args();
        if (!parts.isEmpty() && clause.name().equals(dialect == Dialect.EPILOG ? Expression.RULE : "<=")) {
            atom(parts.get(0), Use.DEFINES_RELATION, parts.size() == 1 ? Use.LISTS : Use.MENTIONS);
            parts.stream().skip(1).forEach(part -> condition(part, true));
        } else if (dialect == Dialect.EPILOG && clause.name().equals(Expression.HANDLER)) {
            term(parts.get(0), Use.OFFERS_MOVE, Optional.empty());
            effect(parts.get(1));
        } else {
            atom(clause, Use.DEFINES_RELATION, Use.LISTS);
        }
        return found;
    }

    private void condition(Form form, boolean positive) {
        List<Form> args = form.args();
        if (Set.of("and", "or", "not").contains(form.name())) {
            args.forEach(part -> condition(part, positive != form.name().equals("not")));
        } else if (dialect == Dialect.EPILOG && Builtins.isBuiltin(form.name(), args.size())) {
            boolean asks = Set.of("exists", "countofall").contains(form.name());
            for (int i = 0; i < args.size(); i++) {
                if (asks && i == 1) {
                    condition(args.get(i), positive);
                } else {
                    term(args.get(i), Use.MENTIONS, Optional.empty());
                }
            }
        } else if (form.name().equals("distinct")) {
            args.forEach(arg -> term(arg, Use.MENTIONS, Optional.empty()));
        } else {
            atom(form, positive ? Use.READS : Use.NEGATES, Use.MENTIONS);
        }
    }

    private void effect(Form form) {
        List<Form> args = form.args();
        if (form.name().equals(Expression.TRANSITION) && args.size() == 2) {
            condition(args.get(0), true);
            effect(args.get(1));
        } else if (!args.isEmpty() && Set.of("and", "not").contains(form.name())) {
            args.forEach(this::effect);
        } else {
            term(form, Use.SETS_FLUENT, Optional.empty());
        }
    }

    private void atom(Form form, Use use, Use ofArguments) {
        Optional<Occurrence> name =
                add(form, dialect == Dialect.EPILOG ? Symbol.Space.TERM : Symbol.Space.RELATION, use, Optional.empty());
        boolean isHead = use == Use.DEFINES_RELATION;
        Use ofLast = switch (form.name()) {
            case "init", "next" -> isHead ? Use.SETS_FLUENT : use;
            case "legal" -> isHead ? Use.OFFERS_MOVE : use;
            case "true", "does" -> isHead ? Use.MENTIONS : use;
            case "base", "input" -> Use.MENTIONS;
            default -> ofArguments;
        };
        arguments(form, name, at -> at == form.args().size() - 1 ? ofLast : ofArguments);
    }

    private void term(Form form, Use use, Optional<Occurrence.Argument> within) {
        arguments(form, add(form, Symbol.Space.TERM, use, within), at -> use == Use.LISTS ? use : Use.MENTIONS);
    }

    private void arguments(Form form, Optional<Occurrence> owner, IntFunction<Use> uses) {
        List<Form> args = form.args();
        IntStream.range(0, args.size())
                .forEach(
                        at -> term(args.get(at), uses.apply(at), owner.map(name -> new Occurrence.Argument(name, at))));
    }

    private Optional<Occurrence> add(Form form, Symbol.Space space, Use use, Optional<Occurrence.Argument> within) {
        Form first = form instanceof Form.Group group && !group.items().isEmpty()
                ? group.items().get(0)
                : form;
        List<Form> args = form.args();
        // An infix operator is given a name that the author did not write, and that spans its operands.
        if (!(first instanceof Form.Word word)
                || (!args.isEmpty() && word.span().contains(args.get(0).span()))) {
            return Optional.empty();
        }
        String written = text.of(word.span());
        String spelled = dialect == Dialect.INFIX && written.startsWith("'")
                ? written.substring(1, written.length() - 1)
                : written;
        String name = SymbolIndex.key(spelled, dialect);
        if (!word.text().startsWith("?")) {
            found.add(new Occurrence(
                    new Symbol(space, name, Optional.empty()), spelled, word.span(), args.size(), use, within));
        } else {
            // Each underscore is a variable of its own.
            Span scope = written.equals("_") ? word.span() : clause.span();
            found.add(new Occurrence(
                    new Symbol(Symbol.Space.VARIABLE, name, Optional.of(scope)),
                    spelled,
                    word.span(),
                    0,
                    Use.MENTIONS,
                    within));
        }
        return Optional.of(found.get(found.size() - 1));
    }
}
