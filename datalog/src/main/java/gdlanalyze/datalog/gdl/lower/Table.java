package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;

/** Facts that stand for a built-in. Which of them are needed depends on the values that reach it. */
interface Table {
    /**
     * Makes the rows fit the domains, and says whether that changed them.
     *
     * @param late whether so many rounds have passed that what still grows is likely to go on
     */
    boolean grow(Inference domains, boolean late);

    List<Struct> rows();

    /** The place of the built-in. */
    Span span();
}
