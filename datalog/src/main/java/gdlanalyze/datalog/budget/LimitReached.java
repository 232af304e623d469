package gdlanalyze.datalog.budget;

/** A computation stopped unfinished. */
public class LimitReached extends RuntimeException {
    private final Stop stop;

    public LimitReached(Stop stop) {
        super(stop.reason(), null, false, false);
        this.stop = stop;
    }

    public Stop stop() {
        return stop;
    }
}
