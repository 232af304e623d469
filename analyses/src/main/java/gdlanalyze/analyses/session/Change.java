package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.infer.query.Cause;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Optional;

/**
 * How a game differs from an earlier version of it.
 *
 * @param oldRules the rules that only the old version has, and that lead to the difference
 * @param newRules likewise
 * @param verdicts if the two differ, the properties whose verdicts differ or are not known
 */
public record Change(
        String oldPath,
        Optional<String> oldSource,
        Spelling oldSpelling,
        Sameness sameness,
        List<Cause> oldRules,
        List<Cause> newRules,
        List<Shift> verdicts) {
    /** The verdicts on one property, by their names in reports. */
    public record Shift(Property property, Optional<Struct> role, String before, String after, boolean isCertain) {}

    /** For two versions that cannot be compared. */
    public static Change unknown(String oldPath, String reason) {
        return of(oldPath, new Sameness.Unknown(Stop.unsupported(reason)));
    }

    static Change of(String oldPath, Sameness sameness) {
        return new Change(oldPath, Optional.empty(), Spelling.PREFIX, sameness, List.of(), List.of(), List.of());
    }

    Change from(String source) {
        return new Change(oldPath, Optional.of(source), oldSpelling, sameness, oldRules, newRules, verdicts);
    }
}
