package gdlanalyze.datalog.gdl.epilog;

import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;

/** Epilog's own evaluation gives no usable answer, or another one than the translation to GDL. */
public final class Stuck extends LimitReached {
    public Stuck(String reason) {
        super(Stop.unsupported(reason));
    }
}
