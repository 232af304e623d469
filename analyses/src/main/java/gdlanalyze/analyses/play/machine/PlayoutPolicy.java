package gdlanalyze.analyses.play.machine;

/** Picks the moves of playouts. It is asked only where a role has a choice. */
@FunctionalInterface
public interface PlayoutPolicy {
    /** The legal moves of one role. The list is valid only during one call. */
    interface Options {
        int count();

        int move(int index);
    }

    /** {@code playout} is the position of its start in the list of starts. */
    int choose(int playout, Options options);
}
