package gdlanalyze.analyses.infer.query;

import gdlanalyze.datalog.lang.Span;

/** A rule of a game, and what it did or failed to do in a play. */
public record Cause(Span span, String message) {}
