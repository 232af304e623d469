package gdlanalyze.analyses.lint;

import gdlanalyze.datalog.gdl.Diagnostic;
import java.util.List;

/** One kind of mistake in a valid game. */
interface LintRule {
    List<Diagnostic> check(Facts facts);
}
