package gdlanalyze.analyses.lint.engine;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Applies the safe repairs to the text of a game, until none is left. */
public final class Fixer {
    private static final int MAX_ROUNDS = 20;

    /** The new text, and the number of findings that were repaired. */
    public record Result(String text, int fixed) {}

    private Fixer() {}

    /** {@code wanted} picks the findings to repair. A round after which the rules would not read the same is given up. */
    public static Result fix(String source, Optional<Dialect> dialect, UnaryOperator<List<Finding>> wanted) {
        Result result = new Result(source, 0);
        Loaded loaded = Loaded.from(source, dialect);
        Set<String> meaning = meaning(loaded.sheet());
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Linter linter = new Linter(loaded, result.text(), Budget.unlimited());
            linter.checkText();
            SourceText text = new SourceText(result.text());
            Suppressions comments = new Suppressions(loaded.sheet(), text);
            Result next = apply(
                    text,
                    wanted.apply(linter.findings()).stream()
                            .filter(finding -> finding.fix().stream().noneMatch(comments::isOrphanedBy))
                            .toList());
            loaded = Loaded.from(next.text(), dialect);
            if (next.fixed() == 0
                    || !loaded.isWhole()
                    || !meaning(loaded.sheet()).equals(meaning)) {
                break;
            }
            result = new Result(next.text(), result.fixed() + next.fixed());
        }
        return result;
    }

    /** Makes each repair that touches no earlier one. */
    private static Result apply(SourceText text, List<Finding> findings) {
        BitSet touched = new BitSet();
        List<Finding.Edit> edits = new ArrayList<>();
        int fixed = 0;
        for (Finding finding : findings) {
            if (!finding.fix().isEmpty()
                    && finding.fix().stream()
                            .allMatch(edit -> touched.get(text.start(edit.span()), text.end(edit.span()))
                                    .isEmpty())) {
                finding.fix().forEach(edit -> touched.set(text.start(edit.span()), text.end(edit.span())));
                edits.addAll(finding.fix());
                fixed++;
            }
        }
        edits.sort(Comparator.comparing(Finding.Edit::span));
        StringBuilder out = new StringBuilder();
        int at = 0;
        for (Finding.Edit edit : edits) {
            out.append(text.text(), at, text.start(edit.span())).append(edit.text());
            at = text.end(edit.span());
        }
        return new Result(out.append(text.text(), at, text.text().length()).toString(), fixed);
    }

    /** The rules without their order, repeats or names of variables. It guards against a slip in a repair, which is sound by itself. */
    private static Set<String> meaning(RuleSheet sheet) {
        return sheet.rules().stream().map(rule -> outline(rule.asTerm())).collect(Collectors.toSet());
    }

    private static String outline(Term term) {
        if (!(term instanceof Struct struct)) {
            return "?";
        }
        Stream<String> parts = struct.args().stream().map(Fixer::outline);
        boolean unordered = Set.of("<=", "or", "and").contains(struct.name());
        List<String> listed = (unordered ? parts.distinct().sorted() : parts).toList();
        return unordered && listed.size() == 1 ? listed.get(0) : struct.name() + listed;
    }
}
