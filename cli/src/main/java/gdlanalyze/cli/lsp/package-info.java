/**
 * The language server. The entry point is {@link gdlanalyze.cli.lsp.GdlServer}.
 *
 * <p>Three threads share the work. The one that reads messages applies each edit at once, and so makes the {@code Snapshot} of the
 * earlier text obsolete. The foreground checks the text and answers requests, in order. The background plays, proves and repairs.
 * Every result belongs to one snapshot, and is dropped with it.
 */
package gdlanalyze.cli.lsp;
