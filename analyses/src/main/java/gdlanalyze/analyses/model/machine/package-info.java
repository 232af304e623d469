/**
 * The reference state machine. Start at {@code RuleMachine}, which evaluates the rules top-down with tabling, and on which
 * every witness is replayed. {@code TranslationCheck} tests the translation of another dialect against its own rules.
 */
package gdlanalyze.analyses.model.machine;
