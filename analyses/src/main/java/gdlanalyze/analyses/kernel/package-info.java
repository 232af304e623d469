/**
 * Certificates and their checker. A {@code Certificate} holds inductive invariants or a ranking function, and nothing that
 * the solver finds counts as proved until {@code CertificateChecker} has confirmed it.
 */
package gdlanalyze.analyses.kernel;
