/**
 * What can be asked of a game. Every question is an {@code Obligation} over the circuit. A {@code Target} names one, {@code
 * Signals} holds the gates for some targets, and {@code WitnessValidator} replays a play that claims to show one.
 */
package gdlanalyze.analyses.check.obligation;
