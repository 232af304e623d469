package gdlanalyze.analyses.prove;

import gdlanalyze.analyses.certify.Certificate;
import gdlanalyze.analyses.certify.Constraint;
import gdlanalyze.analyses.certify.Ranking;
import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.target.Signals;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts certificates into GDL terms and into words. */
final class Narrator {
    private static final int EXAMPLES = 2;

    private final Signals signals;
    private final Vocabulary vocabulary;

    Narrator(Signals signals, Vocabulary vocabulary) {
        this.signals = signals;
        this.vocabulary = vocabulary;
    }

    Argument tell(Certificate certificate) {
        List<Argument.Statement> statements = Stream.concat(certificate.invariants().stream(), certificate.lemmas().stream())
                .flatMap(constraint -> statement(constraint).stream())
                .toList();
        String given = statements.isEmpty() ? "" : ", given " + statements.size() + (statements.size() == 1 ? " invariant" : " invariants");
        if (!(certificate.conclusion() instanceof Certificate.Ends ends)) {
            int depth = certificate.conclusion() instanceof Certificate.Never never ? never.depth() : 0;
            return new Argument((depth > 1 ? "by induction over " + depth + " moves" : "by induction") + given, statements, List.of(), Optional.empty());
        }
        Ranking ranking = ends.ranking();
        List<List<String>> layers = ranking.layers().stream().map(layer -> layer.stream().map(this::condition).toList()).toList();
        int[] literals = ranking.layers().stream().flatMap(List::stream).flatMapToInt(one -> Arrays.stream(one.anyOf())).toArray();
        Lanes start = Lanes.inInitialState(signals.circuit(), literals);
        BigInteger bound = ranking.bound(condition -> (condition.evaluate(start, 0) & 1) != 0);
        String limit = bound.bitLength() < 40 ? bound.toString() : "10^" + bound.toString().length();
        return new Argument(descent(ranking, layers) + ", so no play has more than " + limit + " moves", statements, layers, Optional.of(bound));
    }

    private static String descent(Ranking ranking, List<List<String>> layers) {
        String when = ranking.stride() == 1 ? "each move" : "at least one move in " + ranking.stride();
        if (layers.isEmpty()) {
            return "play cannot go on for " + ranking.stride() + " moves from any reachable state";
        }
        List<String> first = layers.get(0);
        String examples = String.join(", ", first.subList(0, Math.min(EXAMPLES, first.size()))) + (first.size() > EXAMPLES ? " and so on" : "");
        if (layers.size() == 1) {
            return when + " makes false for good one of " + first.size() + " conditions: " + examples;
        }
        String last = layers.get(layers.size() - 1).get(0);
        return when + " advances along " + layers.size() + " stages and none goes back, from " + examples + " to " + last;
    }

    /** The property being proved can be among the invariants. It has no atom, and the verdict states it. */
    private Optional<Argument.Statement> statement(Constraint constraint) {
        List<String> conditions = Arrays.stream(constraint.literals()).boxed().flatMap(literal -> vocabulary.describe(literal).stream()).toList();
        Argument.Quantity quantity = constraint instanceof Constraint.AtMostOne ? Argument.Quantity.AT_MOST_ONE : Argument.Quantity.AT_LEAST_ONE;
        return conditions.size() == constraint.literals().length ? Optional.of(new Argument.Statement(quantity, conditions)) : Optional.empty();
    }

    private String condition(Ranking.Condition condition) {
        List<String> parts = Arrays.stream(condition.anyOf()).mapToObj(literal -> vocabulary.describe(literal).orElseThrow()).toList();
        String any = parts.size() == 1 ? parts.get(0) : "(or " + String.join(" ", parts) + ")";
        return condition.positive() ? any : "(not " + any + ")";
    }
}
