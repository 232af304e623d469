/**
 * Answers to Datalog queries: {@code Answerer} gives why and why-not provenance in a state, and {@code WfsReport} the
 * well-founded model of a program.
 */
package gdlanalyze.analyses.infer.query;
