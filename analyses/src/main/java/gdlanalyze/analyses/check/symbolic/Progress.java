package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Condition;
import gdlanalyze.analyses.check.constraint.Layer;
import gdlanalyze.analyses.check.constraint.Ranking;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Says what a ranking means for the game: what it is that each move changes for good. */
record Progress(Vocabulary vocabulary, Spelling spelling) {
    private static final int MAX_NAMES = 3;
    private static final Struct ANY = Struct.of("_");

    String of(Ranking ranking) {
        String moves = ranking.stride() == 1 ? "each move" : "one move in any " + ranking.stride();
        List<Condition> conditions = ranking.conditions();
        List<Struct> patterns = patterns(conditions);
        if (patterns.isEmpty()
                || patterns.size() > MAX_NAMES
                || patterns.stream().anyMatch(this::isMadeUp)) {
            return "play never comes back to an earlier state";
        }
        String what = String.join(" or ", spelling.of(patterns));
        if (ranking.layers().size() > 1) {
            return moves + " takes " + what + " further, with no way back";
        }
        if (ranking.layers().get(0) instanceof Layer.Dwindling) {
            return moves + " lowers a count of " + what + " that no move raises";
        }
        // Where a condition asks for one of several atoms, the atom itself may come and go.
        boolean plain = conditions.stream().allMatch(condition -> condition.anyOf().length == 1);
        long present = conditions.stream()
                .filter(condition ->
                        condition.positive() != vocabulary.isNegated(condition.anyOf()[0]))
                .count();
        String some = conditions.size() == 1 ? what : "one of " + conditions.size() + " " + what;
        return moves
                + (plain && present == 0
                        ? " adds " + some + " for good"
                        : plain && present == conditions.size()
                                ? " uses up " + some + " for good"
                                : present == 0
                                                && Arrays.stream(Condition.literals(conditions))
                                                        .noneMatch(vocabulary::isNegated)
                                        ? " fills one of " + conditions.size() + " places of " + what + " for good"
                                        : " changes " + what + " in a way that no move undoes");
    }

    /** Whether it is a relation of the translation, which the author has never seen. */
    private boolean isMadeUp(Struct pattern) {
        return pattern.signature().isGenerated()
                || spelling.lowering().glosses().containsKey(pattern.name());
    }

    /** One for each name, with a blank for each argument that varies. */
    private List<Struct> patterns(List<Condition> conditions) {
        Map<Signature, Struct> byName = new LinkedHashMap<>();
        for (int literal : Condition.literals(conditions)) {
            Struct atom = vocabulary.atom(literal).orElseThrow();
            Struct named = atom.signature().equals(Keywords.TRUE) ? (Struct) atom.arg(0) : atom;
            byName.merge(named.signature(), named, Progress::common);
        }
        return List.copyOf(byName.values());
    }

    private static Struct common(Struct one, Struct other) {
        return new Struct(
                one.name(),
                IntStream.range(0, one.arity())
                        .mapToObj(at -> one.arg(at).equals(other.arg(at)) ? one.arg(at) : ANY)
                        .toList());
    }
}
