/**
 * Lint rules about valid GDL that other players misread.
 */
package gdlanalyze.analyses.lint.rules.portability;
