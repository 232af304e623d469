package gdlanalyze.datalog.gdl.epilog;

import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Terms whose variables get values, and lose them again on backtracking. */
final class Bindings {
    /** A term during a proof. */
    sealed interface Value {}

    /** A name with arguments. */
    record Compound(String name, List<Value> args) implements Value {}

    /** A variable of one use of a rule. */
    static final class Slot implements Value {
        private @Nullable Value value;
    }

    private final List<Slot> trail = new ArrayList<>();

    /** {@code slots} holds the variables of the rule that the term stands in. */
    static Value build(Term term, Map<Variable, Slot> slots) {
        if (term instanceof Variable variable) {
            return slots.computeIfAbsent(variable, unused -> new Slot());
        }
        Struct struct = (Struct) term;
        List<Value> args = new ArrayList<>(struct.arity());
        for (Term arg : struct.args()) {
            args.add(build(arg, slots));
        }
        return new Compound(struct.name(), args);
    }

    static Value follow(Value value) {
        Value at = value;
        while (at instanceof Slot slot && slot.value != null) {
            at = slot.value;
        }
        return at;
    }

    /** The term, unless it still has a free variable. */
    static Optional<Struct> ground(Value value) {
        if (!(follow(value) instanceof Compound compound)) {
            return Optional.empty();
        }
        List<Term> args = new ArrayList<>();
        for (Value arg : compound.args()) {
            Optional<Struct> known = ground(arg);
            if (known.isEmpty()) {
                return known;
            }
            args.add(known.get());
        }
        return Optional.of(new Struct(compound.name(), args));
    }

    /** Whether the two unify and {@code then} succeeds meanwhile. The values that this gave are taken back. */
    boolean unifying(Value one, Value other, BooleanSupplier then) {
        int mark = trail.size();
        boolean succeeded = unify(one, other) && then.getAsBoolean();
        while (trail.size() > mark) {
            trail.remove(trail.size() - 1).value = null;
        }
        return succeeded;
    }

    private boolean unify(Value one, Value other) {
        Value left = follow(one);
        Value right = follow(other);
        if (left instanceof Compound a && right instanceof Compound b) {
            boolean same = a.args().size() == b.args().size() && a.name().equals(b.name());
            for (int i = 0; same && i < a.args().size(); i++) {
                same = unify(a.args().get(i), b.args().get(i));
            }
            return same;
        }
        if (left != right) {
            Slot slot = left instanceof Slot free ? free : (Slot) right;
            slot.value = slot == left ? right : left;
            trail.add(slot);
        }
        return true;
    }
}
