/**
 * The match protocol of General Game Playing, over HTTP. {@code PlayerServer} is our side of it, and {@code RemotePlayer} lets the
 * referee talk to any other player.
 */
package gdlanalyze.cli.protocol;
