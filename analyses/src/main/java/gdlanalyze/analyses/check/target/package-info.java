/**
 * What a play can show, such as a deadlock. {@code WitnessValidator} replays a counterexample on the rules before it counts.
 */
package gdlanalyze.analyses.check.target;
