/**
 * The trusted kernel: nothing that the solver finds counts as proved until {@code Kernel} has checked its {@code Proof}. It
 * shares only the rules, the circuit and the solvers with the search. Read {@code Proof}, then {@code Kernel}. A proof about an
 * abstraction also needs {@code AbstractionCheck}.
 *
 * <p>The initial state is evaluated. Other checks ask a solver to refute a formula. A real counterexample satisfies that formula if each variable is given
 * its real value, so a formula may allow too much, but never too little.
 */
package gdlanalyze.analyses.kernel;
