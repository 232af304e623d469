package gdlanalyze.datalog.souffle;

/** Soufflé cannot be used here. The message says what to install or repair. */
public final class SouffleUnavailable extends RuntimeException {
    SouffleUnavailable(String message) {
        super(message, null, false, false);
    }
}
