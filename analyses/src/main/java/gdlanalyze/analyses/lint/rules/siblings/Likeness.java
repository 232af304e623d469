package gdlanalyze.analyses.lint.rules.siblings;

import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What some rules of one frame have in common: the places of their variables, and the constants that a condition shares with the head. */
final class Likeness {
    private record Pair(int inHead, int inBody) {
        boolean isEqual(List<Term> words) {
            return words.get(inHead).equals(words.get(inBody));
        }
    }

    private final Set<List<Integer>> variables;
    private final List<Pair> shared = new ArrayList<>();

    Likeness(List<Sibling> siblings) {
        this.variables =
                siblings.stream().map(row -> Sibling.variables(row.words())).collect(Collectors.toSet());
        Sibling first = siblings.get(0);
        int body = (int) first.parts().stream().filter(part -> part == 0).count();
        for (int one = 0; one < body; one++) {
            for (int other = body; other < first.words().size(); other++) {
                Pair pair = new Pair(one, other);
                // Two constants that never change may be equal by chance.
                if (siblings.stream()
                                .allMatch(row -> pair.isEqual(row.words())
                                        && row.words().get(pair.inHead()).isGround())
                        && siblings.stream()
                                        .map(row -> row.words().get(pair.inHead()))
                                        .distinct()
                                        .count()
                                > 1) {
                    shared.add(pair);
                }
            }
        }
    }

    boolean admits(List<Term> words) {
        return (variables.size() > 1 || variables.contains(Sibling.variables(words)))
                && shared.stream().allMatch(pair -> pair.isEqual(words));
    }
}
