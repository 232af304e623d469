package gdlanalyze.analyses.lint;

import gdlanalyze.analyses.reach.Judge;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.lang.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A diagnostic, with the play that shows it and the other places that take part, where there are any. */
public record Finding(Diagnostic diagnostic, Optional<Judge.Witness> witness, List<Related> related) {
    /** The order of the file. */
    public static final Comparator<Finding> ORDER = Comparator.<Finding, Span>comparing(
                    finding -> finding.diagnostic().span())
            .thenComparing(finding -> finding.diagnostic().check());

    /** Another place that a reader should look at. */
    public record Related(Span span, String message) {}

    public static Finding of(Diagnostic diagnostic) {
        return new Finding(diagnostic, Optional.empty(), List.of());
    }
}
