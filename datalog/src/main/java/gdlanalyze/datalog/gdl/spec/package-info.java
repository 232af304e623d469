/**
 * What an author says or asks about a game, in its own dialect: the claims of a spec, and the goal of a query. Start at
 * {@code SpecReader}.
 */
package gdlanalyze.datalog.gdl.spec;
