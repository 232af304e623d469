package gdlanalyze.analyses.lint;

import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.infer.query.Cause;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.lang.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A diagnostic, with the play that shows it and the other places that take part, where there are any.
 *
 * @param contrast a second play, where the fault lies in how two differ
 * @param causes the likeliest places of the mistake, best first
 * @param fix a repair that keeps the meaning of the game; empty if there is none
 */
public record Finding(
        Diagnostic diagnostic,
        Optional<WitnessValidator.Witness> witness,
        Optional<WitnessValidator.Witness> contrast,
        List<Related> related,
        List<Cause> causes,
        List<Edit> fix) {
    /** The order of the file. */
    public static final Comparator<Finding> ORDER = Comparator.<Finding, Span>comparing(
                    finding -> finding.diagnostic().span())
            .thenComparing(finding -> finding.diagnostic().check());

    /** Another place that a reader should look at. */
    public record Related(Span span, String message) {}

    /** New text for a stretch of the file. */
    public record Edit(Span span, String text) {}

    public static Finding of(Diagnostic diagnostic) {
        return new Finding(diagnostic, Optional.empty(), Optional.empty(), List.of(), List.of(), List.of());
    }

    public Check check() {
        return diagnostic.check();
    }

    /** Whether this is why the file is no valid game. */
    public boolean isFatal() {
        return check().group() == Check.Group.VALIDITY && diagnostic.isError();
    }

    public Finding shownBy(WitnessValidator.Witness play) {
        return new Finding(diagnostic, Optional.of(play), contrast, related, causes, fix);
    }

    public Finding also(Span span, String message) {
        return new Finding(
                diagnostic,
                witness,
                contrast,
                Stream.concat(related.stream(), Stream.of(new Related(span, message)))
                        .toList(),
                causes,
                fix);
    }

    public Finding fixedBy(List<Edit> edits) {
        return new Finding(diagnostic, witness, contrast, related, causes, List.copyOf(edits));
    }

    public Finding causedBy(List<Cause> places) {
        return new Finding(diagnostic, witness, contrast, related, List.copyOf(places), fix);
    }

    public Finding as(Severity severity) {
        return new Finding(
                new Diagnostic(check(), severity, diagnostic.span(), diagnostic.message()),
                witness,
                contrast,
                related,
                causes,
                fix);
    }
}
