package gdlanalyze.analyses.lint.rules.slips;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Guesses which symbols change places when two roles do, and compares rules under that swap. Variables and numbers match anything of their kind. */
final class Mirror {
    private static final String NUMBER = "(number)";
    private static final int ROUNDS = 4;

    /** A symbol of one rule, and the symbol that its mirror image suggests. */
    record Difference(String expected, String found) {}

    private final List<SourceRule> rules;
    private final IdentityHashMap<SourceRule, List<List<String>>> words = new IdentityHashMap<>();
    private final Map<String, String> swap = new HashMap<>();

    Mirror(List<SourceRule> rules, String role, String otherRole) {
        this.rules = rules;
        rules.forEach(rule -> words.put(rule, parts(rule)));
        swap.put(role, otherRole);
        swap.put(otherRole, role);
        for (int round = 0, known = 0; round < ROUNDS && known < swap.size(); round++) {
            known = swap.size();
            learn();
        }
    }

    /** The number of rules that the swap turns into another. */
    int matched() {
        return (int) rules.stream()
                        .filter(rule -> !key(image(rule)).equals(key(of(rule))))
                        .count()
                - unmatched().size();
    }

    List<SourceRule> unmatched() {
        Set<List<String>> keys = new HashSet<>();
        rules.forEach(rule -> keys.add(key(of(rule))));
        return rules.stream().filter(rule -> !keys.contains(key(image(rule)))).toList();
    }

    /** The one symbol, of those that are swapped, by which a rule differs from the image of another. */
    Optional<Difference> onlyDifference(SourceRule original, SourceRule rule) {
        List<List<String>> expected = new ArrayList<>(image(original));
        if (expected.size() != of(rule).size() || !expected.get(0).equals(of(rule).get(0))) {
            return Optional.empty();
        }
        List<List<String>> found = new ArrayList<>(of(rule));
        found.removeIf(expected::remove);
        List<Difference> differences =
                found.size() == 1 ? differences(expected.get(0), found.get(0)).orElse(List.of()) : List.of();
        return differences.size() == 1
                        && (swap.containsKey(differences.get(0).expected())
                                || swap.containsKey(differences.get(0).found()))
                ? Optional.of(differences.get(0))
                        .map(one -> new Difference(spelled(one.expected()), spelled(one.found())))
                : Optional.empty();
    }

    /** The condition that has a "not" too many or too few, if a rule differs from the image of another by nothing else. */
    Optional<Term> turnedCondition(SourceRule original, SourceRule rule) {
        List<List<String>> lacking = new ArrayList<>(image(original));
        List<List<String>> extra = new ArrayList<>(of(rule));
        extra.removeIf(lacking::remove);
        return lacking.size() == 1
                        && extra.size() == 1
                        && (negates(extra.get(0), lacking.get(0)) || negates(lacking.get(0), extra.get(0)))
                ? Optional.of(rule.asTerm().arg(of(rule).indexOf(extra.get(0))))
                : Optional.empty();
    }

    private static boolean negates(List<String> one, List<String> other) {
        return one.size() == other.size() + 3
                && one.get(1).equals("not")
                && one.subList(2, one.size() - 1).equals(other);
    }

    private static String spelled(String word) {
        return word.startsWith(NUMBER) ? "a number" : word;
    }

    /** Two rules that agree on the symbols swapped so far vote for the other symbols in which they differ. */
    private void learn() {
        Map<Difference, Integer> votes = new LinkedHashMap<>();
        Map<Integer, List<List<String>>> byLength = new HashMap<>();
        rules.forEach(rule -> byLength.computeIfAbsent(flat(of(rule)).size(), unused -> new ArrayList<>())
                .add(flat(of(rule))));
        for (SourceRule rule : unmatched()) {
            List<String> image = flat(image(rule));
            byLength.getOrDefault(image.size(), List.of()).stream()
                    .flatMap(other -> differences(image, other).stream())
                    .filter(list -> list.stream().allMatch(one -> isFree(one.expected()) && isFree(one.found())))
                    .map(list -> list.stream().distinct().toList())
                    .min(Comparator.comparingInt(List::size))
                    .ifPresent(list -> list.forEach(one -> votes.merge(one, 1, Integer::sum)));
        }
        votes.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey)
                .forEach(pair -> {
                    if (isFree(pair.expected())
                            && isFree(pair.found())
                            && votes.containsKey(
                                    new Difference(/* expected= */ pair.found(), /* found= */ pair.expected()))) {
                        swap.put(pair.expected(), pair.found());
                        swap.put(pair.found(), pair.expected());
                    }
                });
    }

    private boolean isFree(String word) {
        return !swap.containsKey(word)
                && !word.startsWith(NUMBER)
                && Keywords.named(word).isEmpty()
                && !Set.of("not", "or", "and", "distinct").contains(word);
    }

    /** Empty if the two have different shapes. */
    private static Optional<List<Difference>> differences(List<String> expected, List<String> found) {
        List<Difference> differences = new ArrayList<>();
        for (int i = 0; i < expected.size() && expected.size() == found.size(); i++) {
            if (!expected.get(i).equals(found.get(i))) {
                if ("()?".contains(expected.get(i)) || "()?".contains(found.get(i))) {
                    return Optional.empty();
                }
                differences.add(new Difference(expected.get(i), found.get(i)));
            }
        }
        return expected.size() == found.size() ? Optional.of(differences) : Optional.empty();
    }

    private List<List<String>> of(SourceRule rule) {
        return requireNonNull(words.get(rule));
    }

    private List<List<String>> image(SourceRule rule) {
        List<List<String>> image = new ArrayList<>();
        for (List<String> part : of(rule)) {
            List<String> swapped = new ArrayList<>(part);
            swapped.replaceAll(word -> swap.getOrDefault(word, word));
            image.add(swapped);
        }
        return image;
    }

    private static List<String> flat(List<List<String>> parts) {
        List<String> flat = new ArrayList<>();
        parts.forEach(flat::addAll);
        return flat;
    }

    private static List<String> key(List<List<String>> parts) {
        List<String> key = new ArrayList<>();
        parts.forEach(part -> key.add(String.join(" ", part)));
        Collections.sort(key.subList(1, key.size()));
        return key;
    }

    /** The words of the head and of each condition. Coordinates are mirrored in ways of their own, but goal values are not. */
    private static List<List<String>> parts(SourceRule rule) {
        List<List<String>> parts = new ArrayList<>();
        for (Term part : rule.asTerm().args()) {
            List<String> words = new ArrayList<>();
            write(part, parts.isEmpty() && rule.relation().equals(Keywords.GOAL), words);
            parts.add(words);
        }
        return parts;
    }

    private static void write(Term term, boolean keepNumbers, List<String> words) {
        if (!(term instanceof Struct struct)) {
            words.add("?");
        } else if (struct.arity() == 0) {
            words.add(
                    !TermOrder.isInteger(struct.name())
                            ? struct.name()
                            : keepNumbers ? NUMBER + struct.name() : NUMBER);
        } else {
            words.add("(");
            words.add(struct.name());
            struct.args().forEach(arg -> write(arg, keepNumbers, words));
            words.add(")");
        }
    }
}
