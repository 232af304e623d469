package gdlanalyze.analyses.lint;

/** A rule that reports a violated property, and so runs wherever the properties are verified. */
public interface VerdictRule extends PlayRule {}
