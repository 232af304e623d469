/** Play by hand: {@code PlayLoop} carries out the commands that {@code Prompt} reads from a terminal or a pipe. */
package gdlanalyze.cli.play;
