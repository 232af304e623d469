package gdlanalyze.analyses.prove;

import gdlanalyze.analyses.certify.Condition;
import gdlanalyze.analyses.certify.Constraint;
import gdlanalyze.analyses.certify.Count;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Numbers that describe a state: flags, how many fluents there are of each kind, and the values of counters. */
final class Measures {
    private static final int MAX_FLAGS = 16;
    private static final int MAX_VALUES = 16;
    private static final int MAX_KINDS = 48;
    private static final int MAX_COUNTERS = 20;
    private static final int MAX_COUNTER_VALUES = 130;
    private static final int MAX_KIND_SIZE = 1000;
    private static final int REACH = 4;

    final List<Count> flags = new ArrayList<>();
    final List<Count> kinds = new ArrayList<>();
    final List<Count> counters = new ArrayList<>();
    /** The literals of each counter, in the order of their values. */
    final List<int[]> counterValues = new ArrayList<>();

    private final List<Map<Term, Integer>> chains = new ArrayList<>();
    private final Set<List<Integer>> exclusive = new HashSet<>();
    private final Set<List<Integer>> lasting = new HashSet<>();

    Measures(Vocabulary vocabulary, List<Candidate> guesses, Game game) {
        game.graph().defined().stream()
                .filter(relation -> relation.arity() == 2)
                .forEach(relation -> addChain(game.graph().rulesOf(relation)));
        guesses.stream()
                .filter(guess -> guess.kind == Candidate.Kind.GROUP)
                .forEach(guess -> (guess.constraint instanceof Constraint.AtMostOne ? exclusive : lasting)
                        .add(key(guess.constraint.literals())));
        for (Vocabulary.Shape shape : vocabulary.fluents) {
            if (addCounters(shape)) {
                continue;
            }
            if (shape.words().size() > MAX_FLAGS / 2) {
                addKinds(shape);
            } else if (flags.size() < MAX_FLAGS) {
                shape.words().forEach(word -> flags.add(count(List.of(word))));
            }
        }
    }

    private static List<Integer> key(int[] literals) {
        return Arrays.stream(literals).sorted().boxed().toList();
    }

    /** If some facts link terms one after another, the position of each term. */
    private void addChain(List<Rule> facts) {
        Map<Term, Term> successors = new LinkedHashMap<>();
        for (Rule fact : facts) {
            if (!fact.body().isEmpty()
                    || !successors
                            .computeIfAbsent(
                                    fact.head().arg(0), first -> fact.head().arg(1))
                            .equals(fact.head().arg(1))) {
                return;
            }
        }
        Set<Term> later = new HashSet<>(successors.values());
        Map<Term, Integer> positions = new HashMap<>();
        Term at = successors.keySet().stream()
                .filter(term -> !later.contains(term))
                .findFirst()
                .orElse(null);
        while (at != null && positions.putIfAbsent(at, positions.size()) == null) {
            at = successors.get(at);
        }
        chains.add(positions);
    }

    /** A counter is a group of exclusive fluents that differ in one argument, whose values are in an order. */
    private boolean addCounters(Vocabulary.Shape shape) {
        for (int leaf = Math.min(shape.leaves(), Long.SIZE) - 1; leaf >= 0; leaf--) {
            List<List<Vocabulary.Word>> groups =
                    List.copyOf(shape.wordGroups(1L << leaf).values());
            int at = leaf;
            List<int[]> found = groups.size() + counters.size() > MAX_COUNTERS
                    ? List.of()
                    : groups.stream()
                            .flatMap(group -> counter(group, at).stream())
                            .toList();
            if (found.size() == groups.size()) {
                found.forEach(this::addCounter);
                return true;
            }
        }
        return false;
    }

    /** A counter that can run off its table is measured twice: with "no value" below the lowest, and above the highest. */
    private void addCounter(int[] values) {
        counterValues.add(values);
        int extra = lasting.contains(key(values)) ? 0 : 1;
        counters.add(new Count(
                IntStream.range(1 - extra, values.length)
                        .mapToObj(from -> Condition.of(Arrays.copyOfRange(values, from, values.length)))
                        .toList(),
                REACH));
        if (extra > 0) {
            counters.add(new Count(
                    IntStream.rangeClosed(1, values.length)
                            .mapToObj(to ->
                                    Condition.of(Arrays.copyOf(values, to)).negated())
                            .toList(),
                    REACH));
        }
    }

    /** The literals of a group in the order of their values, if it is a counter. */
    private Optional<int[]> counter(List<Vocabulary.Word> group, int leaf) {
        if (group.size() < 3
                || group.size() > MAX_COUNTER_VALUES
                || !exclusive.contains(
                        key(group.stream().mapToInt(Vocabulary.Word::literal).toArray()))) {
            return Optional.empty();
        }
        List<Term> values = group.stream().map(word -> word.leaves().get(leaf)).toList();
        Optional<Comparator<Term>> order = values.stream().allMatch(value -> TermOrder.isInteger(value.toString()))
                ? Optional.of(TermOrder::compare)
                : chains.stream()
                        .filter(chain -> chain.keySet().containsAll(values))
                        .findFirst()
                        .map(chain -> Comparator.comparing(value -> chain.getOrDefault(value, 0)));
        return order.map(by -> group.stream()
                .sorted(Comparator.comparing(word -> word.leaves().get(leaf), by))
                .mapToInt(Vocabulary.Word::literal)
                .toArray());
    }

    /** Counts by the argument that says what a place holds: one whose values exclude each other, with as few as may be. */
    private void addKinds(Vocabulary.Shape shape) {
        Collection<List<Vocabulary.Word>> best = List.of(shape.words());
        for (int leaf = 0; leaf < Math.min(shape.leaves(), Long.SIZE) && shape.leaves() > 1; leaf++) {
            Collection<List<Vocabulary.Word>> byValue =
                    shape.wordGroups(~(1L << leaf)).values();
            boolean content = shape.groups(1L << leaf).values().stream()
                    .allMatch(group -> group.length < 2 || exclusive.contains(key(group)));
            if (content && byValue.size() <= MAX_VALUES && (best.size() == 1 || byValue.size() < best.size())) {
                best = byValue;
            }
        }
        if (kinds.size() + best.size() <= MAX_KINDS) {

            best.stream().filter(words -> words.size() <= MAX_KIND_SIZE).forEach(words -> kinds.add(count(words)));
        }
    }

    private static Count count(List<Vocabulary.Word> words) {
        return new Count(
                words.stream().map(word -> Condition.of(word.literal())).toList(), REACH);
    }
}
