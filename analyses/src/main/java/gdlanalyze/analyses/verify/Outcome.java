package gdlanalyze.analyses.verify;

import gdlanalyze.analyses.target.Judge;

/** What is known for certain about a target. */
public sealed interface Outcome {
    Method method();

    /** A play shows it, and was replayed on the rule-based machine. */
    record Reached(Judge.Witness witness, Method method) implements Outcome {}

    /** No play shows it. */
    record Excluded(Method method) implements Outcome {}
}
