package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Span;

/** Something to say about one place in a rules file. */
public record Diagnostic(Check check, Severity severity, Span span, String message) {
    public boolean isError() {
        return severity == Severity.ERROR;
    }
}
