package gdlanalyze.analyses.machine;

/** A list of joint moves is not a play of the game. The message says at which move, and why. */
public final class IllegalPlay extends RuntimeException {
    public IllegalPlay(String message) {
        super(message);
    }
}
