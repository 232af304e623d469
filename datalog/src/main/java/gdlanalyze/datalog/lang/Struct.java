package gdlanalyze.datalog.lang;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A name with arguments: a constant if there are none, and an atom where it stands as a head or in a literal. */
public record Struct(String name, List<Term> args) implements Term {
    public Struct {
        args = List.copyOf(args);
    }

    public static Struct of(String name, Term... args) {
        return new Struct(name, List.of(args));
    }

    public int arity() {
        return args.size();
    }

    public Term arg(int index) {
        return args.get(index);
    }

    public Signature signature() {
        return new Signature(name, args.size());
    }

    /** The same name, applied to what {@code change} makes of each argument. */
    public Struct mapArgs(UnaryOperator<Term> change) {
        List<Term> changed = new ArrayList<>(args.size());
        for (Term arg : args) {
            changed.add(change.apply(arg));
        }
        return new Struct(name, changed);
    }

    @Override
    public void collectVariables(Collection<Variable> into) {
        for (Term arg : args) {
            arg.collectVariables(into);
        }
    }

    @Override
    public Struct substitute(Function<Variable, Term> values) {
        List<Term> replaced = new ArrayList<>(args.size());
        for (Term arg : args) {
            replaced.add(arg.substitute(values));
        }
        return new Struct(name, replaced);
    }

    @Override
    public boolean isGround() {
        for (Term arg : args) {
            if (!arg.isGround()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Struct that && name.equals(that.name) && args.equals(that.args);
    }

    // List.hashCode collides badly on coordinates, so each argument is mixed in with a large multiplier.
    @Override
    public int hashCode() {
        int hash = name.hashCode();
        for (Term arg : args) {
            hash = Integer.rotateLeft(hash * 0x9E3779B1, 13) + arg.hashCode();
        }
        return hash;
    }

    @Override
    public String toString() {
        return args.isEmpty() ? name : write(new StringBuilder()).toString();
    }

    private StringBuilder write(StringBuilder text) {
        text.append('(').append(name);
        for (Term arg : args) {
            text.append(' ');
            if (arg instanceof Struct nested && nested.arity() > 0) {
                nested.write(text);
            } else {
                text.append(arg);
            }
        }
        return text.append(')');
    }
}
