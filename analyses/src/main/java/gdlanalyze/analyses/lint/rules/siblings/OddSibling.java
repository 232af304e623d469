package gdlanalyze.analyses.lint.rules.siblings;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.analyses.lint.edit.WrittenRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Several rules are copies of each other with other constants, and one of them differs in one more place. */
public final class OddSibling implements TextRule {
    public static final Check RULE = new Check("odd-sibling", Check.Group.SLIP);

    // Two directions have much in common that a third rightly lacks.
    private static final int LEAST_OTHERS = 3;
    private static final int MAX_SIBLINGS = 40;
    private static final int MAX_WORDS = 40;

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        Map<List<Term>, List<Sibling>> families = new LinkedHashMap<>();
        for (WrittenRule rule : WrittenRule.all(context.sheet())) {
            Sibling sibling = rule.isFact() ? null : Sibling.of(rule);
            if (sibling != null
                    && sibling.words().size() <= MAX_WORDS
                    && !context.followUps().touches(rule.span())) {
                families.computeIfAbsent(sibling.frame(), unused -> new ArrayList<>())
                        .add(sibling);
            }
        }
        for (List<Sibling> family : families.values()) {
            if (family.size() >= LEAST_OTHERS && family.size() <= MAX_SIBLINGS) {
                List<Finding> found = new ArrayList<>();
                for (Sibling odd : family.size() > LEAST_OTHERS ? family : List.<Sibling>of()) {
                    List<Sibling> others = family.stream()
                            .filter(other -> other.rule().index() != odd.rule().index())
                            .toList();
                    oddSign(odd, others, context)
                            .or(() -> oddWord(odd, others, context))
                            .ifPresent(found::add);
                }
                found.addAll(lacking(family, families, context));
                twin(family, context).ifPresent(found::add);
                // With two odd rules, there is no telling what the pattern is.
                found.stream().filter(finding -> found.size() == 1).forEach(report);
            }
        }
    }

    private static Optional<Finding> oddSign(Sibling odd, List<Sibling> others, LintContext context) {
        List<Boolean> usual = others.get(0).signs();
        int[] turned = IntStream.range(0, usual.size())
                .filter(leaf -> !usual.get(leaf).equals(odd.signs().get(leaf)))
                .toArray();
        return turned.length == 1
                        && !isCaseSplit(odd, turned[0], others)
                        && others.stream()
                                .allMatch(other -> other.signs().equals(usual)
                                        && other.constants().equals(odd.constants()))
                ? Optional.of(finding(
                        odd.span(turned[0]),
                        odd,
                        others,
                        (usual.get(turned[0]) ? "it negates " : "it does not negate ")
                                + context.sheet()
                                        .spell(odd.leaves().get(turned[0]).atom())))
                : Optional.empty();
    }

    /** A goal for all other cases, a switch that is turned over, or the other half of a rule with the same conditions. */
    private static boolean isCaseSplit(Sibling odd, int leaf, List<Sibling> others) {
        Struct head = odd.rule().head();
        long twins = others.stream()
                .filter(other -> other.conditions().equals(odd.conditions()))
                .count();
        return head.signature().equals(Keywords.GOAL)
                || (head.signature().equals(Keywords.NEXT)
                        && head.args().equals(odd.leaves().get(leaf).atom().args()))
                || (twins > 0 && twins < LEAST_OTHERS);
    }

    private static Optional<Finding> oddWord(Sibling odd, List<Sibling> others, LintContext context) {
        Likeness likeness = new Likeness(others);
        List<Term> words = odd.words();
        if (likeness.admits(words)
                || !others.stream()
                        .allMatch(other -> other.signs().equals(odd.signs())
                                && other.constants().equals(odd.constants()))) {
            return Optional.empty();
        }
        for (int column = words.size() - 1; column >= 0; column--) {
            int at = column;
            // A constant that no other rule has there is more likely a special case.
            boolean isUsual = !words.get(at).isGround()
                    || others.stream().anyMatch(other -> other.words().get(at).equals(words.get(at)));
            for (List<Term> mended : typos(odd, column)) {
                if (isUsual && likeness.admits(mended)) {
                    return Optional.of(finding(
                            odd.span(odd.parts().get(column)),
                            odd,
                            others,
                            "it has " + context.sheet().spell(odd.atomWith(column, words)) + " where they suggest "
                                    + context.sheet().spell(odd.atomWith(column, mended))));
                }
            }
        }
        return Optional.empty();
    }

    /** The words with one swapped with the one before it, or changed to another of its kind. */
    private static List<List<Term>> typos(Sibling odd, int column) {
        List<List<Term>> all = new ArrayList<>();
        if (column > 0 && odd.parts().get(column - 1).equals(odd.parts().get(column))) {
            all.add(new ArrayList<>(odd.words()));
            Collections.swap(all.get(0), column - 1, column);
        }
        for (Term word : new LinkedHashSet<>(odd.words())) {
            if (word.isGround() == odd.words().get(column).isGround()) {
                List<Term> changed = new ArrayList<>(odd.words());
                changed.set(column, word);
                all.add(changed);
            }
        }
        return all;
    }

    /** Each rule is for another constant, such as a direction, and has conditions of its own, but for one that was copied and not changed. */
    private static Optional<Finding> twin(List<Sibling> family, LintContext context) {
        List<List<Sibling>> alike = List.copyOf(family.stream()
                .collect(Collectors.groupingBy(Sibling::conditions))
                .values());
        List<Sibling> pair = Collections.max(alike, Comparator.comparingInt(List::size));
        if (family.size() <= LEAST_OTHERS
                || alike.size() != family.size() - 1
                || !pair.get(0).signs().equals(pair.get(1).signs())) {
            return Optional.empty();
        }
        List<Term> one = pair.get(0).words();
        List<Term> copy = pair.get(1).words();
        int[] changed = IntStream.range(0, one.size())
                .filter(column -> !one.get(column).equals(copy.get(column)))
                .toArray();
        return changed.length == 1
                        && family.stream()
                                        .map(row -> row.words().get(changed[0]))
                                        .filter(Term::isGround)
                                        .distinct()
                                        .count()
                                == family.size()
                ? Optional.of(Finding.of(RULE.warning(
                                pair.get(1).rule().span(),
                                "this rule for " + context.sheet().spell(copy.get(changed[0]))
                                        + " has the same conditions as that for "
                                        + context.sheet().spell(one.get(changed[0])) + ", though the other "
                                        + (family.size() - 2) + " like it each have their own"))
                        .also(pair.get(0).rule().span(), "its twin"))
                : Optional.empty();
    }

    /** A rule that stands among a family, and would belong to it with one more condition. */
    private static List<Finding> lacking(
            List<Sibling> family, Map<List<Term>, List<Sibling>> families, LintContext context) {
        List<Finding> found = new ArrayList<>();
        Sibling first = family.get(0);
        for (int leaf = 1; leaf < first.leaves().size(); leaf++) {
            int dropped = leaf;
            List<Sibling> alone = families.getOrDefault(first.without(leaf).frame(), List.of());
            if (alone.size() == 1 && found.isEmpty()) {
                Sibling odd = alone.get(0);
                List<Sibling> shorter =
                        family.stream().map(other -> other.without(dropped)).toList();
                // The first and the last of a series often need one condition less.
                if (odd.rule().index() > first.rule().index()
                        && odd.rule().index()
                                < family.get(family.size() - 1).rule().index()
                        && shorter.stream()
                                .allMatch(other -> other.signs().equals(odd.signs())
                                        && other.constants().equals(odd.constants()))
                        && new Likeness(shorter).admits(odd.words())) {
                    WrittenRule.Leaf missing = nearest(odd, family).leaves().get(leaf);
                    found.add(finding(
                            odd.rule().span(),
                            odd,
                            family,
                            "it has no condition like " + context.sheet().spell(missing.signed())));
                }
            }
        }
        return found;
    }

    private static Sibling nearest(Sibling odd, List<Sibling> others) {
        return Collections.min(
                others,
                Comparator.comparingInt(
                        other -> Math.abs(other.rule().index() - odd.rule().index())));
    }

    private static Finding finding(Span span, Sibling odd, List<Sibling> others, String difference) {
        return Finding.of(RULE.warning(span, "this rule is like " + others.size() + " others, but " + difference))
                .also(nearest(odd, others).rule().span(), "one of the others");
    }
}
