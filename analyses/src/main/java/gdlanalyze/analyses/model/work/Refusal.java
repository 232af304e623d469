package gdlanalyze.analyses.model.work;

/** What was asked for makes no sense for this game. Unlike a {@link LimitReached}, no larger allowance would help. */
public final class Refusal extends RuntimeException {
    public Refusal(String reason) {
        super(reason, null, false, false);
    }
}
