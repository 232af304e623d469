package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Lowering;
import gdlanalyze.datalog.gdl.RuleSheet;
import java.util.List;
import java.util.Map;

/** The rules that could be read, and what was wrong with the others. */
public record Reading(RuleSheet sheet, List<Diagnostic> problems) {
    /** A file of which nothing is used, for one reason. */
    public static Reading refused(Dialect dialect, Diagnostic reason) {
        return new Reading(new RuleSheet(dialect, List.of(), Map.of(), List.of(), Lowering.NONE), List.of(reason));
    }
}
