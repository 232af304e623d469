package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Replaces arithmetic by tables of facts, since GDL has none. Each use gets the rows that its operands can need, within a
 * range of numbers. If play could leave a table, a marker appears as a fluent and as a goal, so that this is never missed.
 */
final class Arithmetic {
    private static final int LEAST_RANGE = 128;
    private static final int MOST_RANGE = 2000;
    private static final int LONGEST_CHAIN = 12;
    private static final int MAX_ROUNDS = 300;

    /** A table, and the conditions under which a rule looks something up in it. */
    private record Lookup(OperationTable table, List<Formula> context) {}

    private final Draft draft;
    private final Map<Formula, OperationTable> operations = new LinkedHashMap<>();
    private final Set<Lookup> lookups = new LinkedHashSet<>();
    private final List<Table> tables = new ArrayList<>();

    Arithmetic(Draft draft) {
        this.draft = draft;
    }

    /** Replaces every use, and gives the marker if a table can be left. */
    Optional<Struct> tabulate() {
        draft.expand(rule -> {
            if (!Counts.isCount(rule)) {
                return List.of(rule);
            }
            tables.add(new Counts(rule, draft));
            return List.of();
        });
        long most = range();
        BindingOrder order = new BindingOrder(BindingOrder::operands);
        draft.change(rule -> rule.atoms().stream()
                        .noneMatch(atom -> Operation.of(atom.atom()).isPresent())
                ? rule
                : order.rewrite(rule, (use, context) -> lookUp(use, context, most)));
        tables.addAll(operations.values());
        if (tables.isEmpty()) {
            return Optional.empty();
        }
        fill();
        tables.forEach(table -> table.rows().forEach(row -> draft.add(table.span(), row)));
        operations.values().forEach(OperationTable::checkOperands);
        return markOverflows();
    }

    private long range() {
        LongSummaryStatistics numbers = new LongSummaryStatistics();
        draft.rules()
                .forEach(rule -> rule.asTerm().forEachPart(part -> {
                    if (part instanceof Struct constant && constant.arity() == 0) {
                        numbers.accept(Math.abs(Builtin.number(constant).orElse(0)));
                    }
                }));
        return Math.max(LEAST_RANGE, Math.min(MOST_RANGE, 2 * Math.max(0, numbers.getMax())));
    }

    private Struct lookUp(Formula.Sentence use, List<Formula> context, long most) {
        Optional<Operation> operation = Operation.of(use.atom());
        if (operation.isEmpty()) {
            return use.atom();
        }
        OperationTable table =
                operations.computeIfAbsent(use, unused -> new OperationTable(operation.get(), use, draft, most));
        lookups.add(new Lookup(table, context));
        return table.lookup();
    }

    /** The results of one table may be the operands of another, so they grow together until none changes. */
    private void fill() {
        List<SourceRule> rules = new ArrayList<>(draft.rules());
        lookups.forEach(lookup -> rules.add(
                SourceRule.generated(lookup.table().span(), lookup.table().probe(), lookup.context())));
        List<Rule> relaxed = Relaxation.of(rules);
        ValueFlow flow = new ValueFlow(relaxed);
        operations.values().forEach(table -> table.link(flow));
        operations.values().forEach(table -> table.noteCycle(flow));
        for (int round = 0; ; round++) {
            Stream<Rule> rows = tables.stream()
                    .flatMap(table -> table.rows().stream())
                    .map(row -> new Rule(row, List.of(), Span.START));
            Inference domains =
                    draft.infer(Stream.concat(relaxed.stream(), rows).toList());
            List<Table> grown = new ArrayList<>();
            for (Table table : tables) {
                if (table.grow(domains, round > Math.min(tables.size(), LONGEST_CHAIN))) {
                    grown.add(table);
                }
            }
            if (grown.isEmpty()) {
                return;
            }
            if (tables.stream().mapToLong(table -> table.rows().size()).sum() > Relaxation.MAX_LISTED) {
                throw Untranslatable.limit(
                        grown.get(0).span(), "the arithmetic needs tables of over " + Relaxation.MAX_LISTED + " rows");
            }
            if (round == MAX_ROUNDS) {
                throw Untranslatable.limit(grown.get(0).span(), "the values that this can be asked about keep growing");
            }
        }
    }

    private Optional<Struct> markOverflows() {
        if (lookups.stream().allMatch(lookup -> lookup.table().beyond().isEmpty())) {
            return Optional.empty();
        }
        Struct marker = draft.names.atom("overflow", List.of());
        Set<Signature> ofMoves = SourceRule.dependencies(draft.rules()).above(List.of(Keywords.DOES));
        Variable role = draft.variable("role");
        for (Lookup lookup : lookups) {
            lookup.table().beyond().ifPresent(beyond -> {
                Span span = lookup.table().span();
                List<Formula> body = new ArrayList<>(lookup.context());
                body.add(new Formula.Sentence(beyond, span));
                SourceRule next = SourceRule.generated(span, Keywords.atom(Keywords.NEXT, marker), body);
                draft.add(next);
                if (next.atoms().stream().noneMatch(atom -> ofMoves.contains(atom.relation()))) {
                    body.add(new Formula.Sentence(Keywords.atom(Keywords.ROLE, role), span));
                    draft.add(SourceRule.generated(span, Keywords.atom(Keywords.GOAL, role, marker), body));
                }
            });
        }
        return Optional.of(marker);
    }
}
