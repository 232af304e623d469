package gdlanalyze.datalog.gdl.symbol;

import gdlanalyze.datalog.lang.Span;
import java.util.List;

/** A fact, a rule or an update rule, with its symbols in the order of the text. The first is its head. */
public record Clause(Span span, List<Occurrence> occurrences) {
    public Occurrence head() {
        return occurrences.get(0);
    }

    /** Its head, with the fluent or the move that it is about, such as {@code next cell}. */
    public String title() {
        return head().spelled()
                + occurrences.stream()
                        .filter(one -> one.within().isPresent()
                                && (one.use() == Occurrence.Use.SETS_FLUENT || one.use() == Occurrence.Use.OFFERS_MOVE))
                        .findFirst()
                        .map(one -> " " + one.spelled())
                        .orElse("");
    }
}
