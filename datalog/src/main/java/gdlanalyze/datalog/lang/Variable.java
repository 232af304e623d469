package gdlanalyze.datalog.lang;

import java.util.Collection;
import java.util.function.Function;

/** A logic variable. The name is as the language writes it, so in GDL it starts with a question mark. */
public record Variable(String name) implements Term {
    @Override
    public void collectVariables(Collection<Variable> into) {
        into.add(this);
    }

    @Override
    public Term substitute(Function<Variable, Term> values) {
        return values.apply(this);
    }

    @Override
    public boolean isGround() {
        return false;
    }

    // Written out because the generated methods link slowly, and every run needs these.
    @Override
    public boolean equals(Object other) {
        return other instanceof Variable that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
