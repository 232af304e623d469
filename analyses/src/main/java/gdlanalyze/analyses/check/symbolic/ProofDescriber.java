package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Condition;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.check.constraint.Layer;
import gdlanalyze.analyses.check.constraint.Ranking;
import gdlanalyze.datalog.gdl.Spelling;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Puts proofs into GDL terms and into words. */
final class ProofDescriber {
    private final Vocabulary vocabulary;

    private final Progress progress;

    ProofDescriber(Vocabulary vocabulary, Spelling spelling) {
        this.progress = new Progress(vocabulary, spelling);
        this.vocabulary = vocabulary;
    }

    /** A proof that every play ends comes with the kernel's {@code bound} on its length. */
    Argument tell(ProofDraft draft, Optional<BigInteger> bound) {
        List<Candidate> invariants = draft.closure(candidate -> true);
        List<Argument.Statement> statements = invariants.stream()
                .sorted(Comparator.comparing(candidate -> candidate.support instanceof Support.Derived))
                .flatMap(candidate -> statement(candidate.constraint).stream())
                .toList();
        long count = statements.size()
                + invariants.stream()
                        .filter(candidate -> candidate.constraint instanceof Constraint.Congruence)
                        .count();
        String given = count == 0 ? "" : ", given " + count + (count == 1 ? " invariant" : " invariants");
        if (!(draft instanceof ProofDraft.Ends ends)) {
            int depth = draft instanceof ProofDraft.Never never ? never.depth() : 0;
            return new Argument(
                    (depth > 1 ? "by induction over " + depth + " moves" : "by induction") + given,
                    statements,
                    List.of(),
                    Optional.empty(),
                    Optional.empty());
        }
        Ranking ranking = ends.ranking();
        List<List<String>> layers = ranking.layers().stream()
                .map(layer -> layer.conditions().stream().map(this::condition).toList())
                .toList();
        return new Argument(
                descent(ranking, layers) + limit(bound.orElseThrow()),
                statements,
                layers,
                bound,
                Optional.of(progress.of(ranking) + limit(bound.orElseThrow())));
    }

    private static String descent(Ranking ranking, List<List<String>> layers) {
        if (layers.isEmpty()) {
            return "play cannot go on for " + ranking.stride() + " moves from any reachable state";
        }
        if (layers.size() == 1) {
            return when(ranking.stride())
                    + (ranking.layers().get(0) instanceof Layer.OneWay
                            ? " makes false for good one of "
                            : " lowers, and none raises, the number that hold of ")
                    + examples(layers.get(0));
        }
        return when(ranking.stride()) + " advances along " + layers.size()
                + " stages, and none undoes a stage unless it advances an earlier one, from " + examples(layers.get(0))
                + " to " + examples(layers.get(layers.size() - 1));
    }

    private static String when(int stride) {
        return stride == 1 ? "each move" : "at least one move in " + stride;
    }

    private static String examples(List<String> conditions) {
        return conditions.get(0) + (conditions.size() > 1 ? " and " + (conditions.size() - 1) + " more" : "");
    }

    private static String limit(BigInteger bound) {
        return ", so no play has more than "
                + (bound.bitLength() < 40 ? bound : "10^" + bound.toString().length()) + " moves";
    }

    /** The property being proved can be among the invariants. It has no atom, and the verdict states it. */
    private Optional<Argument.Statement> statement(Constraint constraint) {
        if (constraint instanceof Constraint.AtMost limited) {
            return Optional.of(new Argument.Statement(
                    true,
                    limited.bound(),
                    limited.count().conditions().stream().map(this::condition).toList()));
        }
        // Only a certificate has a form for a congruence.
        if (constraint instanceof Constraint.Congruence) {
            return Optional.empty();
        }
        List<String> conditions = Arrays.stream(constraint.literals())
                .boxed()
                .flatMap(literal -> vocabulary.describe(literal).stream())
                .toList();
        return Optional.of(new Argument.Statement(constraint instanceof Constraint.AtMostOne, 1, conditions))
                .filter(statement -> conditions.size() == constraint.literals().length);
    }

    private String condition(Condition condition) {
        List<String> parts = Arrays.stream(condition.anyOf())
                .mapToObj(literal -> vocabulary.describe(literal).orElseThrow())
                .toList();
        String any = parts.size() == 1 ? parts.get(0) : "(or " + String.join(" ", parts) + ")";
        return condition.positive() ? any : "(not " + any + ")";
    }
}
