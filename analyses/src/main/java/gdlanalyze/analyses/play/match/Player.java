package gdlanalyze.analyses.play.match;

import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Optional;

/** Takes one role in one match at a time. The joint moves that it is told of are legal. */
public interface Player extends AutoCloseable {
    /** Gives false if the player refuses the match, or cannot be reached. */
    boolean start(int role);

    /** Its next move, which need not be legal; none if it gave no answer. {@code last} is the joint move since it was last asked, if any. */
    Optional<Struct> play(Optional<List<Struct>> last);

    /** The match is over: at its end after this joint move, or else broken off. */
    default void stop(Optional<List<Struct>> last) {}

    @Override
    default void close() {}
}
