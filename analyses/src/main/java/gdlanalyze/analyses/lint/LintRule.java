package gdlanalyze.analyses.lint;

import gdlanalyze.datalog.gdl.Check;

/** One kind of mistake. A rule keeps no state, and implements each of the stages at which it can find one. */
public interface LintRule {
    /** The name that it reports under. Its page is {@code docs/rules/ID.md}. */
    Check rule();
}
