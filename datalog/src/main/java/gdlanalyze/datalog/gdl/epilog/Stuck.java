package gdlanalyze.datalog.gdl.epilog;

import gdlanalyze.datalog.budget.LimitReached;

/** Epilog's own evaluation gives no usable answer, or another one than the translation to GDL. */
public final class Stuck extends LimitReached {
    public Stuck(String reason) {
        super(reason);
    }
}
