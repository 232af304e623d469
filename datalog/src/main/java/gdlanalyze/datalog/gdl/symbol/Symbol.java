package gdlanalyze.datalog.gdl.symbol;

import gdlanalyze.datalog.lang.Span;
import java.util.Optional;

/**
 * A name, whatever its arity. Prefix GDL ignores case, so there it is in lower case.
 *
 * @param clause for a variable, the clause in which it has its meaning
 */
public record Symbol(Space space, String name, Optional<Span> clause) {
    /** In GDL, a relation and a function of one name have nothing to do with each other. In Epilog, every name is a term. */
    public enum Space {
        RELATION,
        TERM,
        VARIABLE
    }
}
