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
     * @param cyclic whether so many rounds have passed that results must be coming back as operands
     */
    boolean grow(Inference domains, boolean cyclic);

    List<Struct> rows();

    /** The place of the built-in. */
    Span span();
}
