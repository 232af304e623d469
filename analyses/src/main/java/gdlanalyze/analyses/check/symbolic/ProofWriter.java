package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Addend;
import gdlanalyze.analyses.check.constraint.Condition;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.check.constraint.Count;
import gdlanalyze.analyses.check.constraint.Layer;
import gdlanalyze.analyses.kernel.Proof;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns what the search found into the plain data that the kernel reads. The solver's cores become its hints. */
final class ProofWriter {
    private final int[] turns;
    private final ProvedInvariants proved;

    ProofWriter(int[] turns, ProvedInvariants proved) {
        this.turns = turns;
        this.proved = proved;
    }

    /** {@code fresh} are the candidates that the kernel does not have yet. */
    Proof write(ProofDraft draft, List<Candidate> fresh) {
        List<Proof.Invariant> invariants = new ArrayList<>();
        List<Proof.Lemma> lemmas = new ArrayList<>();
        for (Candidate candidate : fresh) {
            int id = proved.name(candidate);
            if (candidate.support instanceof Support.Inductive inductive) {
                invariants.add(new Proof.Invariant(id, constraint(candidate.constraint), split(inductive.breach())));
            } else if (candidate.support instanceof Support.Derived derived) {
                lemmas.add(new Proof.Lemma(
                        id,
                        constraint(candidate.constraint),
                        ids(derived.by()),
                        derived.cuts(),
                        derived.group().map(proved::name).orElse(-1)));
            }
        }
        return new Proof(turns, invariants, lemmas, conclusion(draft));
    }

    private Proof.Conclusion conclusion(ProofDraft draft) {
        if (draft instanceof ProofDraft.Never never) {
            return new Proof.Never(never.literal(), never.depth(), ids(never.by()));
        }
        if (draft instanceof ProofDraft.NoMove none) {
            return new Proof.NoMove(none.pairs(), split(none.move()));
        }
        ProofDraft.Ends ends = (ProofDraft.Ends) draft;
        return new Proof.Ends(
                IntStream.range(0, ends.rises().size())
                        .mapToObj(i -> measures(
                                ends.ranking().layers().get(i), ends.rises().get(i)))
                        .toList(),
                ends.ranking().stride(),
                split(ends.stall()),
                ends.unsteady().map(this::split).stream().toList());
    }

    private List<Proof.Measure> measures(Layer layer, List<SolverAnswer.Refuted> rises) {
        List<Proof.Sum> sums = layer instanceof Layer.Dwindling dwindling
                ? List.of(sum(dwindling.count()))
                : layer.conditions().stream()
                        .map(one -> new Proof.Sum(List.of(counter(one)), 0))
                        .toList();
        return IntStream.range(0, sums.size())
                .mapToObj(i -> new Proof.Measure(sums.get(i), split(rises.get(i))))
                .toList();
    }

    private Proof.Split split(SolverAnswer.Refuted refuted) {
        return new Proof.Split(
                refuted.roles(),
                refuted.cores().stream()
                        .map(core -> new Proof.Case(
                                core.place().turn(), core.place().moves(), core.context(), ids(core.by())))
                        .toList());
    }

    private int[] ids(List<Candidate> candidates) {
        return candidates.stream().mapToInt(proved::name).toArray();
    }

    private static Proof.Constraint constraint(Constraint constraint) {
        if (constraint instanceof Constraint.AtMost limit) {
            return new Proof.AtMost(sum(limit.count()), limit.bound());
        }
        if (constraint instanceof Constraint.Congruence sum) {
            return new Proof.Congruence(sum.literals(), sum.modulus(), sum.remainder());
        }
        return constraint instanceof Constraint.AtMostOne
                ? new Proof.AtMostOne(constraint.literals())
                : new Proof.AtLeastOne(constraint.literals());
    }

    private static Proof.Sum sum(Count count) {
        return new Proof.Sum(
                count.addends().stream()
                        .flatMap(addend -> addend instanceof Addend.Level level
                                ? Stream.of(new Proof.Counter(level.literals(), true, !level.positive()))
                                : addend.conditions().stream().map(ProofWriter::counter))
                        .toList(),
                count.reach());
    }

    private static Proof.Counter counter(Condition condition) {
        return new Proof.Counter(condition.anyOf(), false, !condition.positive());
    }
}
