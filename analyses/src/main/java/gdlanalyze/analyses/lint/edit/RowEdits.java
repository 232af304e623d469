package gdlanalyze.analyses.lint.edit;

import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The rows that a table of facts may lack. */
final class RowEdits {
    private static final int FEW = 4;
    private static final int MAX_ROWS = 120;

    private final Lexicon lexicon;
    private final Offers offers;

    RowEdits(Lexicon lexicon, Offers offers) {
        this.lexicon = lexicon;
        this.offers = offers;
    }

    void all() {
        for (Signature table : lexicon.tables()) {
            List<WrittenRule> rows = lexicon.rulesOf(table);
            neighbours(rows);
            if (table.arity() == 2) {
                links(rows);
                extensions(rows);
            }
        }
        neighbours(lexicon.rulesOf(Keywords.INIT).stream()
                .filter(WrittenRule::isFact)
                .toList());
    }

    /** A row that differs from the one before or after it in one place, by a value that its column has elsewhere or could have. */
    private void neighbours(List<WrittenRule> rows) {
        for (WrittenRule row : rows.size() > MAX_ROWS ? List.<WrittenRule>of() : rows) {
            List<Paths.Argument> arguments = Paths.arguments(WrittenRule.leaves(row.term()));
            for (Paths.Argument argument : arguments) {
                Set<Term> values = new LinkedHashSet<>();
                if (lexicon.values(argument.slot()).size() <= FEW * FEW
                        && (arguments.size() == 1 || rows.size() <= FEW * FEW)) {
                    values.addAll(lexicon.values(argument.slot()));
                }
                Numbered.shift(argument.term(), 1).ifPresent(values::add);
                Numbered.shift(argument.term(), -1).ifPresent(values::add);
                values.forEach(value -> offers.offer(
                        new Edit(Edit.Kind.ADD_ROWS, row, Paths.put(row.term(), argument.path(), value)),
                        rows.size() * values.size()));
            }
        }
    }

    /** Joins the end of one chain to the start of another, or gives a row its reverse. */
    private void links(List<WrittenRule> rows) {
        Set<Term> sources = rows.stream().map(row -> row.head().arg(0)).collect(Collectors.toSet());
        Set<Term> targets = rows.stream().map(row -> row.head().arg(1)).collect(Collectors.toSet());
        List<WrittenRule> ends = rows.stream()
                .filter(row -> !sources.contains(row.head().arg(1)))
                .toList();
        List<WrittenRule> starts = rows.stream()
                .filter(row -> !targets.contains(row.head().arg(0)))
                .toList();
        for (WrittenRule end : ends.size() > FEW || starts.size() > FEW ? List.<WrittenRule>of() : ends) {
            for (WrittenRule start : starts) {
                add(
                        end,
                        List.of(row(end, end.head().arg(1), start.head().arg(0))),
                        start.index() > end.index() ? 1 : FEW * FEW);
            }
        }
        Set<List<Term>> present = rows.stream().map(row -> row.head().args()).collect(Collectors.toSet());
        List<WrittenRule> oneWay = rows.stream()
                .filter(row ->
                        !present.contains(List.of(row.head().arg(1), row.head().arg(0))))
                .toList();
        for (WrittenRule row : oneWay.size() > FEW ? List.<WrittenRule>of() : oneWay) {
            add(row, List.of(row(row, row.head().arg(1), row.head().arg(0))), oneWay.size());
        }
    }

    /** Counts on from the last row, or back from the first, to a number that the rules name. */
    private void extensions(List<WrittenRule> rows) {
        WrittenRule first = rows.get(0);
        WrittenRule last = rows.get(rows.size() - 1);
        int step = Numbered.distance(last.head().arg(0), last.head().arg(1)).orElse(0);
        if (step == 0) {
            return;
        }
        Numbered.shift(first.head().arg(0), -step)
                .ifPresent(before ->
                        add(first, List.of(row(first, before, first.head().arg(0))), 2));
        Set<Term> named =
                new HashSet<>(lexicon.values(Slot.ofFunction(last.head().signature(), 0)));
        named.addAll(lexicon.values(Slot.ofFunction(last.head().signature(), 1)));
        List<Struct> added = new ArrayList<>();
        Term from = last.head().arg(1);
        for (Optional<Struct> to = Numbered.shift(from, step);
                to.isPresent() && added.size() < MAX_ROWS;
                to = Numbered.shift(from, step)) {
            added.add(row(last, from, to.get()));
            if (added.size() == 1 || named.contains(to.get())) {
                add(last, added, named.contains(to.get()) ? 1 : FEW);
            }
            from = to.get();
        }
    }

    private static Struct row(WrittenRule like, Term from, Term to) {
        return WrittenRule.of(Struct.of(like.head().name(), from, to), List.of());
    }

    private void add(WrittenRule after, List<Struct> rows, int choices) {
        offers.offer(new Edit(Edit.Kind.ADD_ROWS, after, List.copyOf(rows)), choices);
    }
}
