package gdlanalyze.analyses.check.symbolic;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.check.constraint.Addend;
import gdlanalyze.analyses.check.constraint.Condition;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.check.constraint.Count;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbers that describe a state: flags, how many fluents there are of each kind, and the values of counters. */
final class StateMeasures {
    private static final int MAX_FLAGS = 16;
    private static final int MAX_VALUES = 16;
    private static final int MAX_KINDS = 48;
    private static final int MAX_COUNTERS = 20;
    private static final int MAX_COUNTER_VALUES = 130;
    private static final int MAX_KIND_SIZE = 2000;
    private static final int MAX_BOARDS = 4;
    private static final int MAX_LEAVES = 6;

    /** What most moves add to a count at most. */
    static final int REACH = 4;

    final List<Addend.Tally> flags = new ArrayList<>();
    final List<Addend.Tally> kinds = new ArrayList<>();
    /** Where there are a few boards, the places that are taken on each. */
    final List<Addend.Tally> boards = new ArrayList<>();

    final List<Addend> counters = new ArrayList<>();
    /** The literals of each counter, in the order of their values. */
    final List<int[]> counterValues = new ArrayList<>();

    private final List<Map<Term, Integer>> chains = new ArrayList<>();
    private final Set<List<Integer>> exclusive = new HashSet<>();
    private final Set<List<Integer>> lasting = new HashSet<>();
    // For each fluent that says what a place holds, the first such fluent of that place.
    private final IntIntHashMap places = new IntIntHashMap();

    StateMeasures(Vocabulary vocabulary, List<Candidate> groups, Game game, BitParallelEvaluator initial) {
        game.graph().defined().stream()
                .filter(relation -> relation.arity() == 2)
                .forEach(relation -> addChain(game.graph().rulesOf(relation)));
        groups.forEach(guess -> (guess.constraint instanceof Constraint.AtMostOne ? exclusive : lasting)
                .add(key(guess.constraint.literals())));
        for (Vocabulary.Shape shape : vocabulary.fluents) {
            if (addCounters(shape)) {
                continue;
            }
            if (shape.words().size() > MAX_FLAGS / 2) {
                addKinds(shape, initial);
            } else if (flags.size() < MAX_FLAGS) {
                shape.words().forEach(word -> flags.add(count(List.of(word))));
            }
        }
    }

    /** The sum of some flags and kinds, with one condition for each place. A solver then sees at once that a board is full. */
    Addend.Tally together(List<Addend.Tally> parts) {
        Map<Integer, IntArrayList> byPlace = new TreeMap<>();
        for (Addend.Tally part : parts) {
            for (int literal : part.literals()) {
                byPlace.computeIfAbsent(places.getOrDefault(literal, literal), unused -> new IntArrayList())
                        .add(literal);
            }
        }
        return new Addend.Tally(byPlace.values().stream()
                .map(place -> Condition.of(place.toArray()))
                .toList());
    }

    /** The kinds and the counters. */
    List<Addend> addends() {
        return Stream.concat(kinds.stream(), counters.stream()).toList();
    }

    /** The number of fluents of all kinds, and of each. */
    List<Count> tallies() {
        Stream<List<Addend.Tally>> all = kinds.size() > 1 ? Stream.of(kinds) : Stream.empty();
        return Stream.concat(all, kinds.stream().map(List::of))
                .map(parts -> new Count(List.of(together(parts)), REACH))
                .toList();
    }

    boolean isCounter(int[] literals) {
        return counterValues.stream()
                .anyMatch(values ->
                        values.length == literals.length && key(values).equals(key(literals)));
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
        counters.add(new Addend.Level(Arrays.copyOfRange(values, 1 - extra, values.length), true));
        if (extra > 0) {
            counters.add(new Addend.Level(IntArrayList.from(values).reverse().toArray(), false));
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
    private void addKinds(Vocabulary.Shape shape, BitParallelEvaluator initial) {
        Collection<List<Vocabulary.Word>> best = List.of(shape.words());
        long content = 0;
        for (int leaf = 0; leaf < Math.min(shape.leaves(), Long.SIZE) && shape.leaves() > 1; leaf++) {
            Collection<List<Vocabulary.Word>> byValue =
                    shape.wordGroups(~(1L << leaf)).values();
            if (areExclusive(shape, 1L << leaf) && (best.size() == 1 || byValue.size() < best.size())) {
                best = byValue;
                content = 1L << leaf;
            }
        }
        for (int leaf = Math.min(shape.leaves(), MAX_LEAVES) - 1; leaf >= 0 && content != 0; leaf--) {
            content |= areExclusive(shape, content | 1L << leaf) ? 1L << leaf : 0;
        }
        shape.groups(content)
                .values()
                .forEach(group -> Arrays.stream(group).forEach(literal -> places.put(literal, group[0])));
        if (best.size() > MAX_VALUES) {
            // Of many values, the one that most places start with stands for an empty place.
            List<Vocabulary.Word> empty = Collections.max(
                    best,
                    Comparator.comparingLong(words -> words.stream()
                            .filter(word -> initial.isTrue(word.literal(), 0))
                            .count()));
            best = List.of(
                    empty,
                    best.stream()
                            .filter(words -> !words.equals(empty))
                            .flatMap(List::stream)
                            .toList());
        }
        if (kinds.size() + best.size() <= MAX_KINDS) {

            best.stream().filter(words -> words.size() <= MAX_KIND_SIZE).forEach(words -> kinds.add(count(words)));
            addBoards(shape, content);
        }
    }

    /** Of three arguments or more that say where a place is, one with fewer values than the others names a board. */
    private void addBoards(Vocabulary.Shape shape, long content) {
        ToIntFunction<Integer> values = leaf -> shape.groups(~(1L << leaf)).size();
        List<Integer> axes = IntStream.range(0, Math.min(shape.leaves(), MAX_LEAVES))
                .filter(leaf -> (content >>> leaf & 1) == 0)
                .boxed()
                .sorted(Comparator.comparingInt(values))
                .toList();
        if (axes.size() > 2
                && values.applyAsInt(axes.get(0)) <= MAX_BOARDS
                && values.applyAsInt(axes.get(0)) < values.applyAsInt(axes.get(1))
                && shape.words().size() <= MAX_KIND_SIZE) {
            shape.wordGroups(~(1L << axes.get(0)))
                    .values()
                    .forEach(words -> boards.add(together(List.of(count(words)))));
        }
    }

    private boolean areExclusive(Vocabulary.Shape shape, long leaves) {
        return shape.groups(leaves).values().stream()
                .allMatch(group -> group.length < 2 || exclusive.contains(key(group)));
    }

    private static Addend.Tally count(List<Vocabulary.Word> words) {
        return new Addend.Tally(
                words.stream().map(word -> Condition.of(word.literal())).toList());
    }
}
