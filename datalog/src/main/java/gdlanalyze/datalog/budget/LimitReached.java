package gdlanalyze.datalog.budget;

/** A computation stopped unfinished. The message names the limit, in words that fit after "stopped because". */
public class LimitReached extends RuntimeException {
    public LimitReached(String reason) {
        super(reason, null, false, false);
    }
}
