/**
 * How the proof search puts a circuit to a solver; the kernel has an encoding of its own. {@code TimeFrame} unrolls one state
 * into a {@code FormulaStore}, and {@code Sat} loads formulas on demand, by the Tseitin encoding. {@code Unary} has the totalizers.
 */
package gdlanalyze.analyses.sat.encoding;
