package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Calculation;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The results of one use of an operation, and the operands whose result is not in the table. */
final class OperationTable implements Table {
    private static final int MAX_LARGE_RESULTS = 300;

    private final Operation operation;
    private final Formula.Sentence use;
    private final Draft draft;
    private final long most;
    private final String name;
    private final String beyond;
    private final Signature probe;
    private final List<Set<Struct>> operands = new ArrayList<>();
    private final Set<List<Struct>> tried = new HashSet<>();
    private final List<Struct> rows = new ArrayList<>();
    private final Set<String> largeResults = new HashSet<>();
    private boolean canOverflow;
    private boolean cyclic;

    /** Only a few results are further from 0 than {@code most}, and none if they can come back as operands. */
    OperationTable(Operation operation, Formula.Sentence use, Draft draft, long most) {
        this.operation = operation;
        this.use = use;
        this.draft = draft;
        this.most = most;
        int count = operation.calculation().operands();
        List<Variable> parameters =
                List.copyOf(use.atom().signature().generalAtom().variables());
        Struct reading = operation.reading(parameters);
        this.name = draft.helper(operation.calculation().id() + "_table", parameters, reading)
                .name();
        this.beyond = draft.helper("beyond_" + name, parameters.subList(0, count), reading)
                .name();
        this.probe = new Signature("(operands)" + name, count);
        IntStream.range(0, count).forEach(unused -> operands.add(new LinkedHashSet<>()));
    }

    Struct lookup() {
        return new Struct(name, use.atom().args());
    }

    /** An atom from whose domains the table learns its operands. */
    Struct probe() {
        return new Struct(probe.name(), operation.operandsOf(use.atom()));
    }

    /** The atom that holds if the result is not in the table, unless there is no such result. */
    Optional<Struct> beyond() {
        return canOverflow ? Optional.of(new Struct(beyond, operation.operandsOf(use.atom()))) : Optional.empty();
    }

    /** Adds the flow from the operands to the result. */
    void link(ValueFlow flow) {
        IntStream.range(0, operands.size()).forEach(i -> flow.link(new ValueFlow.Place(probe, i), result()));
    }

    /** Once all tables are linked. */
    void noteCycle(ValueFlow flow) {
        cyclic = !operation.calculation().isTest() && flow.isOnCycle(result());
    }

    private ValueFlow.Place result() {
        return new ValueFlow.Place(lookup().signature(), operands.size());
    }

    @Override
    public boolean grow(Inference domains, boolean late) {
        for (int i = 0; i < operands.size(); i++) {
            List<Struct> found = Relaxation.list(domains.atoms().argument(probe, i), span());
            if (cyclic && late) {
                widen(operands.get(i), found);
            }
            operands.get(i).addAll(found);
        }
        if (operands.stream().mapToLong(Set::size).reduce(1, (a, b) -> a * b) > Relaxation.MAX_LISTED) {
            throw Untranslatable.limit(
                    span(), "the arithmetic needs tables of over " + Relaxation.MAX_LISTED + " rows");
        }
        int before = tried.size();
        for (Struct left : operands.get(0)) {
            Stream<List<Struct>> tuples = operands.size() == 1
                    ? Stream.of(List.of(left))
                    : operands.get(1).stream().map(right -> List.of(left, right));
            tuples.filter(tried::add).forEach(tuple -> addRow(tuple, late));
        }
        return tried.size() > before;
    }

    /** Jumps to the end of the range in each direction in which the integers still grow. */
    private void widen(Set<Struct> known, List<Struct> found) {
        LongSummaryStatistics old = integers(known);
        LongSummaryStatistics now = integers(found);
        if (old.getCount() > 0 && !known.containsAll(found)) {
            long from = now.getMin() < old.getMin() ? -most : Math.max(-most, old.getMin());
            long to = now.getMax() > old.getMax() ? most : Math.min(most, old.getMax());
            LongStream.rangeClosed(from, to).mapToObj(Builtin::constant).forEach(known::add);
        }
    }

    private static LongSummaryStatistics integers(Collection<Struct> terms) {
        return terms.stream()
                .flatMapToLong(term -> Builtin.number(term).stream())
                .summaryStatistics();
    }

    private void addRow(List<Struct> tuple, boolean late) {
        Calculation.Result result = operation.apply(
                tuple.stream().map(term -> Calculation.text(term, draft::spell)).toList());
        List<Term> row = new ArrayList<>(tuple);
        if (result instanceof Calculation.Result.Truth truth) {
            if (truth.holds()) {
                rows.add(new Struct(name, row));
            }
        } else if (result instanceof Calculation.Result.Value value && admits(value.symbol(), late)) {
            row.add(Struct.of(value.symbol()));
            rows.add(new Struct(name, row));
        } else {
            canOverflow = true;
            rows.add(new Struct(beyond, row));
        }
    }

    private boolean admits(String number, boolean late) {
        if (Math.abs(Double.parseDouble(number)) <= most) {
            // Fractions could go on without end inside the range.
            return !(cyclic && late) || TermOrder.isInteger(number);
        }
        return !cyclic
                && (largeResults.contains(number)
                        || (largeResults.size() < MAX_LARGE_RESULTS && largeResults.add(number)));
    }

    /** Warns of an operand that is never a number. */
    void checkOperands() {
        boolean onSymbols =
                operation.calculation() == Calculation.SYMLEQ || operation.calculation() == Calculation.SYMLESS;
        for (int i = 0; i < operands.size() && !onSymbols; i++) {
            Set<Struct> values = operands.get(i);
            if (!values.isEmpty() && values.stream().noneMatch(value -> Calculation.isNumber(draft.spell(value)))) {
                draft.report(Check.SORT_MISMATCH.warning(
                        span(),
                        "'" + operation.name() + "' works on numbers, but its " + (i == 0 ? "first" : "second")
                                + " operand here is never one; it can be "
                                + draft.spell(values.iterator().next())));
            }
        }
    }

    @Override
    public List<Struct> rows() {
        return rows;
    }

    @Override
    public Span span() {
        return use.span();
    }
}
