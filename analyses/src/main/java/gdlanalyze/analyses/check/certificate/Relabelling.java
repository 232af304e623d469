package gdlanalyze.analyses.check.certificate;

import gdlanalyze.analyses.kernel.Proof;
import gdlanalyze.analyses.model.work.Refusal;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Copies a proof with other numbers for its literals. It refuses sizes that no search gives. */
record Relabelling(IntUnaryOperator literal) {
    private static final int MAX_SIZE = 1000;

    Proof apply(Proof proof) {
        return new Proof(
                literals(proof.turns()),
                proof.invariants().stream()
                        .map(one -> new Proof.Invariant(one.id(), constraint(one.constraint()), split(one.split())))
                        .toList(),
                proof.lemmas().stream()
                        .map(one -> new Proof.Lemma(
                                one.id(),
                                constraint(one.constraint()),
                                one.premises(),
                                literals(one.cuts()),
                                one.group()))
                        .toList(),
                conclusion(proof.conclusion()));
    }

    private Proof.Conclusion conclusion(Proof.Conclusion conclusion) {
        if (conclusion instanceof Proof.Never never) {
            return new Proof.Never(
                    literal.applyAsInt(never.literal()), within("depth", never.depth(), MAX_SIZE), never.premises());
        }
        if (conclusion instanceof Proof.NoMove none) {
            return new Proof.NoMove(none.pairs().stream().map(this::literals).toList(), split(none.split()));
        }
        Proof.Ends ends = (Proof.Ends) conclusion;
        return new Proof.Ends(
                ends.layers().stream()
                        .map(layer -> layer.stream()
                                .map(one -> new Proof.Measure(sum(one.sum()), split(one.split())))
                                .toList())
                        .toList(),
                within("stride", ends.stride(), MAX_SIZE),
                split(ends.progress()),
                ends.steady().stream().map(this::split).toList());
    }

    private Proof.Constraint constraint(Proof.Constraint constraint) {
        if (constraint instanceof Proof.AtMost limit) {
            return new Proof.AtMost(sum(limit.sum()), within("bound", limit.bound(), Integer.MAX_VALUE));
        }
        int[] literals = literals(constraint.literals());
        return constraint instanceof Proof.Congruence sum
                ? new Proof.Congruence(
                        literals, 1 + within("modulus less one", sum.modulus() - 1, MAX_SIZE), sum.remainder())
                : constraint instanceof Proof.AtMostOne
                        ? new Proof.AtMostOne(literals)
                        : new Proof.AtLeastOne(literals);
    }

    private Proof.Sum sum(Proof.Sum sum) {
        return new Proof.Sum(
                sum.counters().stream()
                        .map(one -> new Proof.Counter(literals(one.literals()), one.ranked(), one.negated()))
                        .toList(),
                within("reach", sum.reach(), MAX_SIZE * MAX_SIZE));
    }

    private Proof.Split split(Proof.Split split) {
        return new Proof.Split(
                split.roles(),
                split.cases().stream()
                        .map(one -> new Proof.Case(one.turn(), literals(one.moves()), one.context(), one.premises()))
                        .toList());
    }

    private int[] literals(int[] literals) {
        return Arrays.stream(literals).map(literal).toArray();
    }

    private static int within(String name, int value, int most) {
        if (value < 0 || value > most) {
            throw new Refusal("it is corrupt: a " + name + " is " + value);
        }
        return value;
    }
}
