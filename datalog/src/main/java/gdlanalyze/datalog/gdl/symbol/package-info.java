/**
 * Where each name of a file stands, and how it is used there, as the author wrote it. The entry point is
 * {@link gdlanalyze.datalog.gdl.symbol.SymbolIndex}. It needs no valid game, so it serves a text that is still being written.
 */
package gdlanalyze.datalog.gdl.symbol;
