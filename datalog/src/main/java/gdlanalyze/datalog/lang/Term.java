package gdlanalyze.datalog.lang;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A variable, or a name applied to arguments. Its string form is prefix GDL: {@code (cell 1 ?y b)}. */
public sealed interface Term permits Variable, Struct {
    /** Adds the variables of this term, left to right. */
    void collectVariables(Collection<Variable> into);

    /** Replaces each variable by what {@code values} gives for it. */
    Term substitute(Function<Variable, Term> values);

    boolean isGround();

    /** How deep a variable stands in this term at most, or a negative number if it does not occur. */
    default int depthOf(Variable variable) {
        int deepest = equals(variable) ? 0 : Integer.MIN_VALUE;
        if (this instanceof Struct struct) {
            for (Term arg : struct.args()) {
                deepest = Math.max(deepest, arg.depthOf(variable) + 1);
            }
        }
        return deepest;
    }

    /** Visits this term and then each term inside it. */
    default void forEachPart(Consumer<Term> visitor) {
        visitor.accept(this);
        if (this instanceof Struct struct) {
            for (Term arg : struct.args()) {
                arg.forEachPart(visitor);
            }
        }
    }

    /** Replaces each part, innermost first, by what {@code change} makes of it. */
    default Term rewrite(UnaryOperator<Term> change) {
        if (!(this instanceof Struct struct) || struct.arity() == 0) {
            return change.apply(this);
        }
        List<Term> args = new ArrayList<>(struct.arity());
        for (Term arg : struct.args()) {
            args.add(arg.rewrite(change));
        }
        return change.apply(new Struct(struct.name(), args));
    }

    default Set<Variable> variables() {
        Set<Variable> found = new LinkedHashSet<>();
        collectVariables(found);
        return found;
    }
}
