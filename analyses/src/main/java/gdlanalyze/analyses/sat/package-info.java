/**
 * Propositional reasoning about a circuit. {@code TimeFrame} unrolls one state into a {@code FormulaStore}, and {@code Sat}
 * is an incremental CDCL solver that loads formulas on demand, by the Tseitin encoding. {@code Unary} has the totalizers.
 */
package gdlanalyze.analyses.sat;
