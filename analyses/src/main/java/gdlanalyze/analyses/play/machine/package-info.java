/**
 * State machines for search, whose states are packed bits and whose moves are numbers. {@code PackedGame} makes one for each thread: on
 * the circuit where there is one, and otherwise on the rules.
 */
package gdlanalyze.analyses.play.machine;
