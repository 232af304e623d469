package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Ranking;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the search has concluded, before the kernel has checked it. */
sealed interface ProofDraft {
    /** The candidates that it rests on directly. */
    List<Candidate> by();

    /** The literal is false in the first {@code depth} states of a play, and after that many in which it is false. */
    record Never(int literal, int depth, List<Candidate> by) implements ProofDraft {}

    record NoMove(List<int[]> pairs, SolverAnswer.Refuted move) implements ProofDraft {
        @Override
        public List<Candidate> by() {
            return move.by();
        }
    }

    /**
     * Every play ends.
     *
     * @param rises for each layer, why none of its {@link Layer#rises()} happens
     * @param stall why play cannot leave all layers as they are
     * @param unsteady why no move is {@link Ranking#unsteady()}, if that is so
     */
    record Ends(
            Ranking ranking,
            List<List<SolverAnswer.Refuted>> rises,
            SolverAnswer.Refuted stall,
            Optional<SolverAnswer.Refuted> unsteady)
            implements ProofDraft {
        @Override
        public List<Candidate> by() {
            return Stream.of(rises.stream().flatMap(List::stream), Stream.of(stall), unsteady.stream())
                    .flatMap(part -> part)
                    .flatMap(refuted -> refuted.by().stream())
                    .distinct()
                    .toList();
        }
    }

    /** The candidates that it rests on, directly or not, in their order. It does not look behind those that are not {@code wanted}. */
    default List<Candidate> closure(Predicate<Candidate> wanted) {
        Set<Candidate> all = new TreeSet<>(Comparator.comparingInt(candidate -> candidate.rank));
        for (Deque<Candidate> pending = new ArrayDeque<>(by()); !pending.isEmpty(); ) {
            Candidate candidate = pending.remove();
            if (wanted.test(candidate) && all.add(candidate)) {
                pending.addAll(Objects.requireNonNull(candidate.support).by());
            }
        }
        return List.copyOf(all);
    }
}
