/**
 * Proofs and witnesses in a form that can be stored. A {@code Certificate} names its literals, so that it does not depend
 * on how a circuit is numbered, and {@code SignalNames} translates both ways.
 */
package gdlanalyze.analyses.check.certificate;
