package gdlanalyze.analyses.lint.edit;

import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Renamings that turn rules of a file into each other, such as the swap of two roles and their marks. A rule whose image is
 * missing hints at a slip, and the image at its repair.
 */
final class Symmetry {
    private static final int NEIGHBOURS = 4;
    private static final int MAX_RENAMINGS = 80;
    private static final int MAX_SYMBOLS = 6;

    /** A rule that the file lacks, with the share of the renamed rules that it does have. */
    record Image(WrittenRule model, Struct rule, double support) {}

    private final Map<Long, Image> missing = new LinkedHashMap<>();
    private final double[] mirrored;
    private final double[] orphaned;

    Symmetry(List<WrittenRule> rules, Lexicon lexicon, Habits habits, Budget budget) {
        this.mirrored = new double[rules.size()];
        this.orphaned = new double[rules.size()];
        List<WrittenRule> asked = rules.stream()
                .filter(rule ->
                        !rule.isFact() || Keywords.named(rule.head().name()).isPresent())
                .toList();
        Map<String, List<WrittenRule>> bySymbol = new HashMap<>();
        asked.forEach(rule -> names(rule.term()).stream()
                .distinct()
                .forEach(name -> bySymbol.computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(rule)));
        Set<Struct> present = rules.stream().map(WrittenRule::term).collect(Collectors.toSet());
        Attempt.run(() -> {
            for (Map<String, String> renaming : renamings(asked, lexicon, habits)) {
                Set<WrittenRule> touched = new TreeSet<>(Comparator.comparingInt(WrittenRule::index));
                renaming.keySet().forEach(symbol -> touched.addAll(bySymbol.getOrDefault(symbol, List.of())));
                apply(renaming, touched, present, habits, budget);
            }
        });
    }

    Collection<Image> missing() {
        return missing.values();
    }

    /** How strongly the renamings suggest a rule that the file lacks. */
    double suggests(long identity) {
        Image image = missing.get(identity);
        return image == null ? 0 : image.support();
    }

    /** The support of the best renaming under which the file has the image of a rule. */
    double mirrors(WrittenRule rule) {
        return mirrored[rule.index()];
    }

    /** The same for one under which it does not. */
    double orphans(WrittenRule rule) {
        return orphaned[rule.index()];
    }

    /** Those between near rules of one outline, each as it is and as a swap; the commonest first. */
    private static List<Map<String, String>> renamings(List<WrittenRule> rules, Lexicon lexicon, Habits habits) {
        Map<Map<String, String>, Integer> votes = new LinkedHashMap<>();
        Map<Long, List<WrittenRule>> families = new HashMap<>();
        for (WrittenRule rule : rules) {
            List<WrittenRule> family = families.computeIfAbsent(habits.of(rule).outline, unused -> new ArrayList<>());
            for (WrittenRule other :
                    family.subList(Math.max(0, family.size() - (rule.isFact() ? 1 : NEIGHBOURS)), family.size())) {
                Map<String, String> forth = between(other.term(), rule.term());
                Map<String, String> back = between(rule.term(), other.term());
                Map<String, String> swap = new TreeMap<>(back);
                swap.putAll(forth);
                boolean swaps = swap.entrySet().containsAll(back.entrySet());
                if (!forth.isEmpty() && forth.size() <= MAX_SYMBOLS) {
                    for (Map<String, String> one : swaps ? List.of(swap, forth, back) : List.of(forth, back)) {
                        votes.merge(one, (rule.isFact() ? 1 : 3) * (one.equals(swap) ? 2 : 1), Integer::sum);
                    }
                }
            }
            family.add(rule);
        }
        Set<String> roles = lexicon.roles().stream().map(Struct::name).collect(Collectors.toSet());
        // Each pair of rules shows only part of the swap of the roles.
        Map<String, String> ofRoles = new TreeMap<>();
        List<Map<String, String>> ranked = new ArrayList<>(votes.keySet());
        ranked.sort(Comparator.comparing(renaming -> -votes.getOrDefault(renaming, 0)));
        for (Map<String, String> renaming : ranked) {
            if (renaming.keySet().containsAll(roles)
                    && renaming.keySet().containsAll(renaming.values())
                    && renaming.keySet().stream()
                            .allMatch(name -> !ofRoles.containsKey(name)
                                    || ofRoles.get(name).equals(renaming.get(name)))) {
                ofRoles.putAll(renaming);
            }
        }
        return Stream.concat(Stream.of(ofRoles), ranked.stream())
                .distinct()
                .limit(MAX_RENAMINGS)
                .toList();
    }

    private static Map<String, String> between(Struct from, Struct to) {
        List<String> before = names(from);
        List<String> after = names(to);
        Map<String, String> renaming = new TreeMap<>();
        for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
            if (!before.get(i).equals(after.get(i))) {
                renaming.put(before.get(i), after.get(i));
            }
        }
        return renaming;
    }

    private static List<String> names(Struct rule) {
        List<String> names = new ArrayList<>();
        rule.forEachPart(part -> {
            if (part instanceof Struct struct) {
                names.add(struct.name());
            }
        });
        return names;
    }

    private void apply(
            Map<String, String> renaming, Set<WrittenRule> touched, Set<Struct> present, Habits habits, Budget budget) {
        List<WrittenRule> matched = new ArrayList<>();
        IdentityHashMap<WrittenRule, Struct> unmatched = new IdentityHashMap<>();
        for (WrittenRule rule : touched) {
            budget.spend(3000);
            Struct image = (Struct) rule.term()
                    .rewrite(part -> part instanceof Struct struct && renaming.containsKey(struct.name())
                            ? new Struct(renaming.getOrDefault(struct.name(), ""), struct.args())
                            : part);
            if (present.contains(image)) {
                matched.add(rule);
            } else {
                unmatched.put(rule, image);
            }
        }
        double support = matched.size() / (touched.size() + 1.0);
        matched.forEach(rule -> mirrored[rule.index()] = Math.max(mirrored[rule.index()], support));
        for (WrittenRule rule : unmatched.size() > 2 * matched.size() + 2 ? Set.<WrittenRule>of() : touched) {
            Struct image = unmatched.get(rule);
            if (image != null) {
                Traits traits = new Traits(image, WrittenRule.leaves(image));
                budget.spend(Habits.cost(traits));
                if (!habits.has(traits.identity)) {
                    orphaned[rule.index()] = Math.max(orphaned[rule.index()], support);
                    missing.merge(
                            traits.identity,
                            new Image(rule, image, support),
                            (old, now) -> now.support() > old.support() ? now : old);
                }
            }
        }
    }
}
