/**
 * The public API of gdl-analyze. Start with {@link gdlanalyze.api.GdlGame#parse}. A player then calls {@link
 * gdlanalyze.api.GdlGame#prepare} within its start clock. All other packages are internal.
 */
package gdlanalyze.api;
