package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The constraints that a check may assume of a state, by id, and what they rule out. The kernel's own are among them. */
final class Facts {
    final Map<Integer, Proof.Constraint> all = new LinkedHashMap<>();
    private final Kernel kernel;

    Facts(Kernel kernel) {
        this.kernel = kernel;
    }

    /** Refutes a case in one of its contexts, each of which says more than the one before. The last resort is all facts. */
    boolean refute(Proof.Case hint, IntSupplier... contexts) {
        if (contexts[0].getAsInt() == Aig.FALSE) {
            return true;
        }
        int last = contexts.length - 1;
        for (int at = Math.max(0, Math.min(hint.context(), last)); at <= last; at++) {
            if (refute(contexts[at].getAsInt(), hint.premises())) {
                return true;
            }
        }
        Stream<Proof.Constraint> every = Stream.concat(kernel.proved.values().stream(), all.values().stream());
        return refute(contexts[last].getAsInt(), every.mapToInt(this::encode));
    }

    boolean refute(int question, int[] premises) {
        return refute(question, named(premises).mapToInt(this::encode));
    }

    /** Adds a lemma, if it follows from its premises. */
    boolean admit(Proof.Lemma lemma) {
        boolean whole = lemma.cuts().length == 0 && lemma.group() < 0;
        boolean follows = whole ? refute(Aig.not(encode(lemma.constraint())), lemma.premises()) : followsLocally(lemma);
        if (follows) {
            all.put(lemma.id(), lemma.constraint());
        }
        return follows;
    }

    /** A free node allows more states, so any cut is safe. Of the group, none is true or just one. */
    private boolean followsLocally(Proof.Lemma lemma) {
        IntHashSet cuts = IntHashSet.from(Formulas.map(lemma.cuts(), Aig::node));
        Formulas formulas = kernel.now.formulas;
        IntUnaryOperator free = node -> cuts.contains(node) ? formulas.gates.free() : Frame.OPEN;
        Frame frame = new Frame(formulas, kernel.now.circuit, false, free);
        ToIntFunction<Proof.Constraint> holds = constraint -> kernel.meaning.holds(constraint, frame::of);
        int[] group = named(lemma.group())
                .filter(Proof.AtMostOne.class::isInstance)
                .flatMapToInt(one -> Arrays.stream(frame.of(one.literals())))
                .toArray();
        IntHashSet nodes = IntHashSet.from(Formulas.map(group, Aig::node));
        if (nodes.contains(0) || nodes.size() < group.length) {
            return false;
        }
        Proof.Constraint goal = lemma.constraint();
        OneHot values = new OneHot(formulas, frame.of(goal.literals()), group);
        ToIntFunction<IntIntHashMap> fails =
                changes -> Aig.not(kernel.meaning.holds(goal, literal -> values.value(frame.of(literal), changes)));
        int[] others = named(lemma.premises())
                .filter(one -> !Arrays.equals(frame.of(one.literals()), group))
                .mapToInt(holds)
                .toArray();
        int withNone = formulas.and(Aig.not(formulas.or(group)), fails.applyAsInt(new IntIntHashMap()));
        int[] withOne = Formulas.map(group, value -> fails.applyAsInt(values.when(value, literal -> literal)));
        return refute(withNone, named(lemma.premises()).mapToInt(holds))
                && Arrays.stream(withOne).distinct().allMatch(question -> refute(question, Arrays.stream(others)));
    }

    private boolean refute(int question, IntStream premises) {
        return kernel.solver.refutes(
                IntStream.concat(IntStream.of(question), premises).toArray());
    }

    /** An id that names nothing is passed over. */
    private Stream<Proof.Constraint> named(int... ids) {
        return Arrays.stream(ids)
                .mapToObj(id -> all.getOrDefault(id, kernel.proved.get(id)))
                .filter(Objects::nonNull);
    }

    private int encode(Proof.Constraint fact) {
        return kernel.encoded.computeIfAbsent(fact, unused -> kernel.meaning.holds(fact, kernel.now::of));
    }
}
