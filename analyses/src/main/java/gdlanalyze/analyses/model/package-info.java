/**
 * A game as a state machine, in two forms: {@code machine} evaluates the rules and is the reference, and {@code circuit} is
 * the ground game as an and-inverter graph, evaluated for many states at once.
 */
package gdlanalyze.analyses.model;
