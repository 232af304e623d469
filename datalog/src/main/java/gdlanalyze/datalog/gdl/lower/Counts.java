package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Counts in GDL: goes through all that could be counted, one by one, and keeps a running total. */
final class Counts implements Table {
    private static final int MAX_CANDIDATES = 2000;

    private final Signature counted;
    private final Span span;
    private final String candidate;
    private final String oneMore;
    private final String last;
    private List<Struct> rows = List.of();

    /** Adds the rules that take the place of one for which {@link #isCount} holds. */
    Counts(SourceRule rule, Draft draft) {
        int size = rule.body().size();
        Struct item = rule.body().get(size - 2).asTerm();
        Variable thing = (Variable) item.arg(item.arity() - 1);
        Variable from = draft.variable("from");
        Variable to = draft.variable("to");
        Variable sofar = draft.variable("sofar");
        Variable more = draft.variable("more");
        Struct next = draft.helper("candidate", List.of(from, to, thing), item);
        Struct step = draft.helper("one_more", List.of(sofar, more), rule.head());
        Struct end = draft.helper("last_candidate", List.of(to), rule.head());
        this.counted = item.signature();
        this.span = rule.span();
        this.candidate = next.name();
        this.oneMore = step.name();
        this.last = end.name();

        List<Term> inputs = rule.head().args().subList(0, rule.head().arity() - 1);
        List<Variable> parameters = Stream.concat(inputs.stream().map(Variable.class::cast), Stream.of(to, sofar))
                .toList();
        String name = draft.helper("running_" + rule.head().name(), parameters, rule.head())
                .name();
        BiFunction<Term, Term, Struct> total = (place, number) -> new Struct(
                name, Stream.concat(inputs.stream(), Stream.of(place, number)).toList());
        draft.add(SourceRule.generated(
                span,
                total.apply(Builtin.constant(0), Builtin.constant(0)),
                rule.body().subList(0, size - 2)));
        draft.add(span, total.apply(to, sofar), next, total.apply(from, sofar), Struct.of("not", item));
        draft.add(span, total.apply(to, more), next, total.apply(from, sofar), item, step);
        draft.add(span, rule.head(), end, total.apply(to, rule.head().arg(inputs.size())));
    }

    /** Whether the rule's last two conditions are what it counts and {@link Builtin#COUNT}. */
    static boolean isCount(SourceRule rule) {
        return !rule.body().isEmpty()
                && Builtin.COUNT.names(rule.body().get(rule.body().size() - 1).asTerm());
    }

    @Override
    public boolean grow(Inference domains, boolean late) {
        List<Struct> things = Relaxation.list(domains.atoms().argument(counted, counted.arity() - 1), span);
        if (things.size() > MAX_CANDIDATES) {
            throw Untranslatable.limit(span, "this may count more than " + MAX_CANDIDATES + " things");
        }
        int before = rows.size();
        rows = new ArrayList<>(List.of(Struct.of(last, Builtin.constant(things.size()))));
        for (int i = 0; i < things.size(); i++) {
            rows.add(Struct.of(candidate, Builtin.constant(i), Builtin.constant(i + 1L), things.get(i)));
            rows.add(Struct.of(oneMore, Builtin.constant(i), Builtin.constant(i + 1L)));
        }
        return rows.size() != before;
    }

    @Override
    public List<Struct> rows() {
        return rows;
    }

    @Override
    public Span span() {
        return span;
    }
}
