/**
 * Fault localisation: where the mistake behind a finding is likeliest to be. The entry point is {@code Localizer}.
 *
 * <p>It weighs why and why-not provenance, the spectrum of rules in faulty and sound plays, what is odd about the text, and mutation:
 * the likeliest edits are tried on a few plays. All of it is guesswork that only orders places, so no verdict rests on it.
 */
package gdlanalyze.analyses.lint.cause;
