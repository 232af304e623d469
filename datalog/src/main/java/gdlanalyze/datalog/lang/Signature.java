package gdlanalyze.datalog.lang;

import java.util.ArrayList;
import java.util.List;

/** What identifies a relation or a function: the same name with another arity is a different one. */
public record Signature(String name, int arity) {
    /** The most general atom of this relation: a different variable in each place. */
    public Struct generalAtom() {
        List<Term> args = new ArrayList<>();
        for (int i = 0; i < arity; i++) {
            args.add(new Variable("?" + i));
        }
        return new Struct(name, args);
    }

    /** Whether a program made this relation up. No reader lets a name start with a bracket. */
    public boolean isGenerated() {
        return name.startsWith("(");
    }

    /** A relation name that no source text can contain. */
    public static String generatedName(String purpose, int number) {
        return "(" + purpose + number + ")";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Signature that && arity == that.arity && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode() * 31 + arity;
    }

    @Override
    public String toString() {
        return name + "/" + arity;
    }
}
