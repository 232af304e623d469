package gdlanalyze.analyses.check.inquiry;

/** Whether a literal of the circuit is true in some reachable state, or if {@code inMove}, during some move from one. */
public record Question(int literal, boolean inMove) {
    public static Question ofState(int literal) {
        return new Question(literal, false);
    }

    public static Question ofMove(int literal) {
        return new Question(literal, true);
    }
}
