package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Guesses invariants from the structure of terms. */
final class InvariantTemplates {
    private static final int MAX_FREE_LEAVES = 6;
    private static final int FEW_WORDS = 12;
    private static final int FEW_CONTENTS = 4;
    private static final int MAX_COUNTER_PAIRS = 6000;
    // All arguments, all but the first, all but the last, and none.
    private static final int KEYS_PER_SHAPE = 4;
    private static final int MAX_FLAGS = 90;
    private static final int MAX_SMALL_FLUENTS = 24;
    private static final int MAX_SINGLETON_WORDS = 500;
    private static final int SMALL_RELATION = 300;

    private static final int MAX_BOARD = 1500;
    private static final int MAX_STACKED = 400;

    private final Vocabulary vocabulary;
    private final Budget budget;
    private final List<Candidate> candidates = new ArrayList<>();
    private final Set<List<Integer>> known = new HashSet<>();
    private int families;

    private InvariantTemplates(Vocabulary vocabulary, Budget budget) {
        this.vocabulary = vocabulary;
        this.budget = budget;
    }

    static List<Candidate> of(Vocabulary vocabulary, Budget budget) {

        InvariantTemplates guesses = new InvariantTemplates(vocabulary, budget);
        vocabulary.fluents.forEach(guesses::fluentGroups);
        guesses.sharedKeys();
        vocabulary.fluents.forEach(guesses::constants);
        int structural = guesses.candidates.size();
        vocabulary.derived.forEach(guesses::functions);
        guesses.candidates
                .subList(structural, guesses.candidates.size())
                .sort(Comparator.comparingInt(InvariantTemplates::lastNode));
        guesses.clauses();
        vocabulary.fluents.forEach(guesses::neighbours);
        vocabulary.fluents.forEach(guesses::stacks);

        return guesses.candidates;
    }

    /** That two counters never have two given values together: a score cannot run ahead of the clock. */
    static List<Candidate> counterPairs(List<int[]> counters) {
        List<Candidate> pairs = new ArrayList<>();
        List<int[]> longestFirst = counters.stream()
                .sorted(Comparator.comparingInt(values -> -values.length))
                .toList();
        for (int a = 0; a < longestFirst.size(); a++) {
            for (int b = a + 1; b < longestFirst.size(); b++) {
                if (pairs.size() + longestFirst.get(a).length * longestFirst.get(b).length > MAX_COUNTER_PAIRS) {
                    continue;
                }
                int family = Integer.MAX_VALUE - pairs.size();
                for (int one : longestFirst.get(a)) {
                    for (int other : longestFirst.get(b)) {
                        pairs.add(new Candidate(
                                new Constraint.AtLeastOne(Aig.not(one), Aig.not(other)), Candidate.Kind.PACE, family));
                    }
                }
            }
        }
        return pairs;
    }

    private static int lastNode(Candidate candidate) {
        return Arrays.stream(candidate.constraint.literals()).max().orElse(0);
    }

    /** Fixing some arguments of a fluent and freeing the others gives a cell's contents, a piece's place or a counter. */
    private void fluentGroups(Vocabulary.Shape shape) {
        long all = shape.leaves() >= Long.SIZE - 1 ? -1 : (1L << shape.leaves()) - 1;
        LongStream choices = shape.leaves() <= MAX_FREE_LEAVES && shape.words().size() << shape.leaves() < 200_000
                ? LongStream.rangeClosed(1, all)
                : LongStream.of(all);
        choices.boxed()
                .sorted(Comparator.comparing(Long::bitCount).reversed())
                .forEach(free -> groups(shape.groups(free).values(), Candidate.Kind.GROUP));
    }

    /** Fluents of two kinds can describe one place, as when one says that a cell is empty and another what it holds. */
    private void sharedKeys() {
        List<Map<List<Term>, int[]>> places = new ArrayList<>();

        for (Vocabulary.Shape shape : vocabulary.fluents) {
            int leaves = shape.leaves();
            for (long free : leaves > MAX_FREE_LEAVES ? new long[0] : new long[] {0, 1, 1L << (leaves - 1), -1}) {
                places.add(shape.groups(free));
            }
        }
        for (int a = 0; a < places.size() && places.size() <= 100; a++) {
            for (int b = 0; b < a; b++) {
                List<int[]> unions = new ArrayList<>();
                Map<List<Term>, int[]> other = a / KEYS_PER_SHAPE == b / KEYS_PER_SHAPE ? Map.of() : places.get(b);
                places.get(a).forEach((key, members) -> {
                    if (other.containsKey(key)) {
                        unions.add(IntStream.concat(Arrays.stream(members), Arrays.stream(other.get(key)))
                                .toArray());
                    }
                });
                groups(unions, Candidate.Kind.CLAUSE);
            }
        }
    }

    /** That a fluent implies the next in a row, as under gravity; and that two of a place's few contents exclude each other. */
    private void neighbours(Vocabulary.Shape shape) {
        boolean board = shape.leaves() > 1
                && shape.leaves() <= MAX_FREE_LEAVES
                && shape.words().size() <= MAX_BOARD;
        for (int leaf = 0; board && leaf < shape.leaves(); leaf++) {
            Map<List<Term>, Integer> pairs = new HashMap<>();
            int rows = families;
            families += 2;
            for (List<Vocabulary.Word> row : shape.wordGroups(1L << leaf).values()) {
                for (int a = 1; a < row.size(); a++) {
                    int one = row.get(a).literal();
                    add(new Constraint.AtLeastOne(Aig.not(one), row.get(a - 1).literal()), Candidate.Kind.LOCAL, rows);
                    add(
                            new Constraint.AtLeastOne(
                                    one, Aig.not(row.get(a - 1).literal())),
                            Candidate.Kind.LOCAL,
                            rows + 1);
                    for (int b = 0; b < a && row.size() > 2 && row.size() <= FEW_CONTENTS; b++) {
                        List<Term> contents = List.of(
                                row.get(a).leaves().get(leaf),
                                row.get(b).leaves().get(leaf));
                        add(
                                new Constraint.AtMostOne(one, row.get(b).literal()),
                                Candidate.Kind.LOCAL,
                                pairs.computeIfAbsent(contents, unused -> families++));
                    }
                }
            }
        }
    }

    /** That a piece lies on some piece, of whatever colour, where no fluent says that a place is empty. */
    private void stacks(Vocabulary.Shape shape) {
        int leaves = shape.leaves() <= MAX_FREE_LEAVES && shape.words().size() <= MAX_STACKED ? shape.leaves() : 0;
        for (int content = 0; leaves > 2 && content < leaves; content++) {
            for (int axis = 0; axis < leaves && shape.groups(~(1L << content)).size() <= FEW_CONTENTS; axis++) {
                int family = families;
                families += 2;
                for (List<Vocabulary.Word> row : axis == content
                        ? List.<List<Vocabulary.Word>>of()
                        : shape.wordGroups(1L << content | 1L << axis).values()) {
                    List<int[]> places = List.copyOf(
                            new Vocabulary.Shape(row).groups(1L << content).values());
                    for (int at = 1; at < places.size(); at++) {
                        liesOn(places.get(at), places.get(at - 1), family);
                        liesOn(places.get(at - 1), places.get(at), family + 1);
                    }
                }
            }
        }
    }

    private void liesOn(int[] place, int[] below, int family) {
        for (int piece : place) {
            add(
                    new Constraint.AtLeastOne(IntStream.concat(IntStream.of(Aig.not(piece)), Arrays.stream(below))
                            .toArray()),
                    Candidate.Kind.LOCAL,
                    family);
        }
    }

    private void constants(Vocabulary.Shape shape) {
        int family = families++;
        for (Vocabulary.Word word : shape.words()) {
            add(new Constraint.AtLeastOne(word.literal()), Candidate.Kind.CONSTANT, family);
            add(new Constraint.AtLeastOne(Aig.not(word.literal())), Candidate.Kind.CONSTANT, family);
        }
    }

    private void functions(Vocabulary.Shape shape) {
        if (shape.words().get(0).atom().signature().equals(Keywords.LEGAL)) {
            return;
        }
        groups(shape.groups(-1).values(), Candidate.Kind.FUNCTION);
        for (int leaf = 0; leaf < Math.min(shape.leaves(), 8); leaf++) {
            groups(shape.groups(1L << leaf).values(), Candidate.Kind.FUNCTION);
        }
        if (shape.leaves() > 2) {
            groups(shape.groups(3L << (shape.leaves() - 2)).values(), Candidate.Kind.FUNCTION);
        }
    }

    private void groups(Collection<int[]> groups, Candidate.Kind kind) {
        int family = families;
        families += 2;
        for (int[] group : groups) {
            if (group.length > 1) {
                add(new Constraint.AtMostOne(group), kind, family);
                add(new Constraint.AtLeastOne(group), kind, family + 1);
            }
        }
    }

    /** Implications among flags such as whose turn it is or who has a line, and between those and counters. */
    private void clauses() {
        int[] small = literals(vocabulary.fluents, shape -> shape.words().size() <= FEW_WORDS, MAX_SMALL_FLUENTS);
        int[] flags = IntStream.concat(
                        Arrays.stream(small),
                        Arrays.stream(literals(
                                vocabulary.derived, shape -> shape.words().size() <= FEW_WORDS, MAX_FLAGS)))
                .map(literal -> literal & ~1)
                .distinct()
                .toArray();
        for (int a = 0; a < flags.length; a++) {
            for (int b = 0; b <= a; b++) {
                for (int signs = 0; signs < 4; signs++) {
                    int[] clause = IntStream.of(flags[a] ^ (signs & 1), flags[b] ^ (signs >> 1))
                            .distinct()
                            .toArray();
                    if (a != b || clause.length == 1) {
                        add(new Constraint.AtLeastOne(clause), Candidate.Kind.CLAUSE, families++);
                    }
                }
            }
        }
        int[] counters = literals(
                vocabulary.fluents,
                shape -> shape.leaves() <= 2 && shape.words().size() > FEW_WORDS,
                MAX_SINGLETON_WORDS);
        for (int flag : small) {
            int family = families++;
            for (int counter : counters) {
                add(new Constraint.AtLeastOne(Aig.not(counter), flag), Candidate.Kind.CLAUSE, family);
                add(new Constraint.AtLeastOne(Aig.not(counter), Aig.not(flag)), Candidate.Kind.CLAUSE, family);
            }
        }
    }

    private static int[] literals(List<Vocabulary.Shape> shapes, Predicate<Vocabulary.Shape> wanted, int most) {
        return shapes.stream()
                .filter(wanted)
                .sorted(Comparator.comparingInt(shape -> shape.words().size()))
                .flatMap(shape -> shape.words().stream())
                .mapToInt(Vocabulary.Word::literal)
                .limit(most)
                .toArray();
    }

    /** Among many derived atoms, most groups pass only because their members are rare. This keeps, and gives, those with exactly one. */
    static List<int[]> keepFunctions(List<Candidate> candidates) {
        IdentityHashMap<int[], Integer> halves = new IdentityHashMap<>();
        Map<Integer, Integer> sizes = new HashMap<>();
        for (Candidate candidate : candidates) {
            halves.merge(candidate.constraint.literals(), 1, Integer::sum);
            sizes.merge(candidate.family, candidate.constraint.literals().length, Integer::sum);
        }
        // That some of many cells is empty is true by counting, if at all, and a solver cannot count.
        candidates.removeIf(candidate -> candidate.kind == Candidate.Kind.GROUP
                && candidate.constraint instanceof Constraint.AtLeastOne
                && candidate.constraint.literals().length > FEW_CONTENTS
                && halves.getOrDefault(candidate.constraint.literals(), 0) < 2);
        candidates.removeIf(candidate -> candidate.kind == Candidate.Kind.FUNCTION
                && halves.getOrDefault(candidate.constraint.literals(), 0) < 2
                && sizes.getOrDefault(candidate.family, 0) > SMALL_RELATION);
        return candidates.stream()
                .filter(candidate -> candidate.kind == Candidate.Kind.FUNCTION)
                .map(candidate -> candidate.constraint.literals())
                .filter(group -> halves.getOrDefault(group, 0) == 2)
                .toList();
    }

    private void add(Constraint constraint, Candidate.Kind kind, int family) {
        budget.spend(300L + 100L * constraint.literals().length);
        List<Integer> key =
                Arrays.stream(constraint.literals()).sorted().boxed().collect(Collectors.toCollection(ArrayList::new));
        key.add(constraint instanceof Constraint.AtMostOne ? -1 : -2);
        if (known.add(key)) {
            candidates.add(new Candidate(constraint, kind, family));
        }
    }
}
