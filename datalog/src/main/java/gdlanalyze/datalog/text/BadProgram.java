package gdlanalyze.datalog.text;

import gdlanalyze.datalog.lang.Span;
import java.util.List;

/** The text of a Datalog program, a query or a fact file cannot be used. */
public final class BadProgram extends RuntimeException {
    /** One thing that is wrong, and where. */
    public record Problem(int line, int column, String message) {}

    private final transient List<Problem> problems;

    BadProgram(List<Problem> problems) {
        super(problems.get(0).message(), null, false, false);
        this.problems = List.copyOf(problems);
    }

    static BadProgram at(Span span, String message) {
        return new BadProgram(List.of(new Problem(span.line(), span.column(), message)));
    }

    public List<Problem> problems() {
        return problems;
    }
}
