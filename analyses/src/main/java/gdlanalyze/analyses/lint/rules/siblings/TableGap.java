package gdlanalyze.analyses.lint.rules.siblings;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.analyses.lint.edit.Numbered;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table of numbers follows one law in all rows but one, or counts on with one row missing. */
public final class TableGap implements TextRule {
    public static final Check RULE = new Check("table-gap", Check.Group.SLIP);

    private static final int LEAST_ROWS = 5;
    private static final List<Integer> STEP = List.of(-1, 1);
    /** The factors of the columns whose sum may be the same in each row: a step, a mirror image, a sum and two differences. */
    private static final List<List<Integer>> LAWS =
            List.of(STEP, List.of(1, 1), List.of(-1, -1, 1), List.of(-1, 1, 1), List.of(1, -1, 1));

    private record Row(SourceRule fact, List<Numbered> cells) {
        int number(int column) {
            return cells.get(column).number();
        }

        int last() {
            return number(cells.size() - 1);
        }

        int sum(List<Integer> law) {
            return IntStream.range(0, law.size())
                    .map(column -> law.get(column) * number(column))
                    .sum();
        }
    }

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        for (Signature table : context.dependencies().defined()) {
            List<Row> rows =
                    context.isUsed(table) && Keywords.named(table.name()).isEmpty()
                            ? rows(context.rulesOf(table))
                            : List.of();
            if (rows.size() >= LEAST_ROWS) {
                LAWS.stream()
                        .filter(law -> law.size() == table.arity())
                        .flatMap(law -> oddRow(rows, law, context).stream())
                        .findFirst()
                        .or(() -> table.arity() == 2 ? gap(rows, context) : Optional.empty())
                        .ifPresent(report);
            }
        }
    }

    /** None, unless the author wrote each as a fact of numbers. */
    private static List<Row> rows(List<SourceRule> rules) {
        Map<Struct, Row> rows = new LinkedHashMap<>();
        for (SourceRule rule : rules) {
            List<Numbered> cells = rule.head().args().stream()
                    .flatMap(arg -> Numbered.of(arg).stream())
                    .toList();
            if (rule.generated()
                    || !rule.body().isEmpty()
                    || cells.size() < rule.head().arity()) {
                return List.of();
            }
            rows.putIfAbsent(rule.head(), new Row(rule, cells));
        }
        return List.copyOf(rows.values());
    }

    private static Optional<Finding> oddRow(List<Row> rows, List<Integer> law, LintContext context) {
        List<List<Row>> groups = new ArrayList<>(rows.stream()
                .collect(Collectors.groupingBy(row -> row.sum(law)))
                .values());
        groups.sort(Comparator.comparingInt(List::size));
        if (groups.size() != 2 || groups.get(0).size() != 1) {
            return Optional.empty();
        }
        Row odd = groups.get(0).get(0);
        List<Row> others = groups.get(1);
        if (wrapsAround(odd, others)) {
            return Optional.empty();
        }
        Row near = Collections.min(
                others, Comparator.comparingInt(row -> Math.abs(rows.indexOf(row) - rows.indexOf(odd))));
        return Optional.of(Finding.of(RULE.warning(
                odd.fact().span(),
                context.sheet().spell(odd.fact().head()) + " breaks the pattern of the other " + others.size()
                        + " rows, such as " + context.sheet().spell(near.fact().head()))));
    }

    /** A row with only the highest and lowest numbers closes a ring, or stops a counter, unless it is an ordinary row turned round. */
    private static boolean wrapsAround(Row odd, List<Row> others) {
        IntSummaryStatistics range = others.stream()
                .flatMap(row -> row.cells().stream())
                .mapToInt(Numbered::number)
                .summaryStatistics();
        return odd.cells().stream().allMatch(cell -> cell.number() >= range.getMax() || cell.number() <= range.getMin())
                && (odd.cells().size() > 2 || odd.sum(STEP) != -others.get(0).sum(STEP));
    }

    /** One chain with equal steps, but for one link. */
    private static Optional<Finding> gap(List<Row> rows, LintContext context) {
        int step = rows.get(0).sum(STEP);
        List<Row> sorted = rows.stream()
                .sorted(Comparator.comparingInt(row -> row.number(0) * step))
                .toList();
        if (step == 0
                || rows.stream().anyMatch(row -> row.sum(STEP) != step)
                || rows.stream()
                                .flatMap(row -> row.cells().stream())
                                .map(Numbered::stem)
                                .distinct()
                                .count()
                        > 1) {
            return Optional.empty();
        }
        int[] breaks = IntStream.range(1, sorted.size())
                .filter(at -> sorted.get(at).number(0) != sorted.get(at - 1).last())
                .toArray();
        if (breaks.length != 1
                || sorted.get(breaks[0]).number(0) != sorted.get(breaks[0] - 1).last() + step) {
            return Optional.empty();
        }
        Struct before = sorted.get(breaks[0] - 1).fact().head();
        SourceRule after = sorted.get(breaks[0]).fact();
        return Optional.of(Finding.of(RULE.warning(
                after.span(),
                context.sheet()
                                .spell(Struct.of(
                                        before.name(),
                                        before.arg(1),
                                        after.head().arg(0))) + " is missing from a table that otherwise counts from "
                        + context.sheet().spell(sorted.get(0).fact().head().arg(0)) + " to "
                        + context.sheet()
                                .spell(sorted.get(sorted.size() - 1)
                                        .fact()
                                        .head()
                                        .arg(1)))));
    }
}
