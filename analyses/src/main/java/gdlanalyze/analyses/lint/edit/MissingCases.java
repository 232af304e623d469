package gdlanalyze.analyses.lint.edit;

import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Learns a missing goal, move or ending from examples: a few conditions of the file that hold together wherever it is missing, and
 * nowhere else. This is inductive logic programming in its simplest form.
 */
public final class MissingCases {
    private static final Variable ROLE = new Variable("?role");
    private static final int MAX_CONDITIONS = 3;
    private static final int MAX_VOCABULARY = 80;
    private static final int MAX_BODIES = 5;

    /** A state, as one role sees it. */
    public record Example(Set<Struct> state, Struct role) {}

    /** Where {@code goal}, {@code legal} or {@code terminal} should give something, and where it should give no more than it does. */
    public record Examples(Signature keyword, List<Example> lacking, List<Example> sound) {}

    /** Some conditions, and the examples in which they hold: first those that lack something. */
    private record Body(List<Struct> conditions, BitSet holds) {}

    private final Lexicon lexicon;
    private final RuleMachine machine;
    private final Offers offers;

    MissingCases(Lexicon lexicon, RuleMachine machine, Offers offers) {

        this.lexicon = lexicon;
        this.machine = machine;
        this.offers = offers;
    }

    void cover(Examples examples) {
        List<Struct> roles =
                examples.lacking().stream().map(Example::role).distinct().toList();
        if (roles.size() == 1) {
            cover(
                    examples,
                    roles.get(0),
                    examples.sound().stream()
                            .filter(example -> roles.contains(example.role()))
                            .toList());
        }
        // The first role that is stuck keeps play from showing that the others would be too.
        if (lexicon.roles().size() > 1) {
            cover(examples, ROLE, examples.sound());
        }
    }

    private void cover(Examples examples, Term who, List<Example> sound) {
        boolean isEnding = examples.keyword().equals(Keywords.TERMINAL);
        List<Example> all =
                Stream.concat(examples.lacking().stream(), sound.stream()).toList();
        List<Body> vocabulary = evaluate(vocabulary(examples, who), all);
        vocabulary.removeIf(
                body -> body.holds().nextClearBit(0) < examples.lacking().size());
        List<List<Struct>> bodies = new ArrayList<>();
        for (int size = 1; size <= MAX_CONDITIONS && bodies.size() < MAX_BODIES; size++) {
            combine(
                    vocabulary,
                    0,
                    size,
                    List.of(),
                    everywhere(all.size()),
                    examples.lacking().size(),
                    bodies);
        }
        for (int rank = 0; rank < bodies.size(); rank++) {
            List<Struct> body = new ArrayList<>(bodies.get(rank));
            if (who.equals(ROLE)
                    && !isEnding
                    && body.stream()
                            .noneMatch(part -> !WrittenRule.isNegation(part)
                                    && part.variables().contains(ROLE))) {
                body.add(0, Keywords.atom(Keywords.ROLE, ROLE));
            }
            List<Struct> heads = heads(examples.keyword(), who);
            for (int choice = 0; choice < heads.size(); choice++) {
                Struct head = heads.get(choice);
                offers.offer(
                        new Edit(Edit.Kind.ADD_CASE, lexicon.placeFor(head), WrittenRule.of(head, body)),
                        (rank + 1) * (choice + 1));
            }
        }
    }

    private static BitSet everywhere(int size) {
        BitSet all = new BitSet();
        all.set(0, size);
        return all;
    }

    /** Adds each set of so many more conditions that leaves no sound example, unless a part of it does. */
    private static void combine(
            List<Body> vocabulary,
            int from,
            int more,
            List<Struct> chosen,
            BitSet holds,
            int lacking,
            List<List<Struct>> bodies) {
        for (int i = from; i < vocabulary.size() && bodies.size() < MAX_BODIES; i++) {
            BitSet both = (BitSet) holds.clone();
            both.and(vocabulary.get(i).holds());
            List<Struct> longer = Stream.concat(chosen.stream(), vocabulary.get(i).conditions().stream())
                    .toList();
            if (bodies.stream().anyMatch(longer::containsAll)) {
                continue;
            }
            if (more > 1) {
                combine(vocabulary, i + 1, more - 1, longer, both, lacking, bodies);
            } else if (both.length() <= lacking) {
                bodies.add(longer);
            }
        }
    }

    /** The conditions that the keywords read come first, and then the fluents of an example. */
    private List<List<Struct>> vocabulary(Examples examples, Term who) {
        Set<List<Struct>> words = new LinkedHashSet<>();
        for (Signature keyword : examples.keyword().equals(Keywords.LEGAL)
                ? List.of(Keywords.LEGAL, Keywords.TERMINAL, Keywords.GOAL)
                : List.of(Keywords.TERMINAL, Keywords.GOAL)) {
            for (WrittenRule rule : lexicon.rulesOf(keyword)) {
                WrittenRule.leaves(rule.term()).stream()
                        .filter(leaf -> !leaf.isHead()
                                && !leaf.isTest()
                                && !leaf.atom().signature().equals(Keywords.ROLE))
                        .forEach(leaf -> forms(leaf.atom(), who, words));
            }
        }
        lexicon.conditions().stream().filter(atom -> atom.arity() == 0).forEach(atom -> forms(atom, who, words));
        TermOrder.sorted(examples.lacking().get(0).state())
                .forEach(fluent -> words.add(List.of(lexicon.holds(fluent))));
        return words.stream().limit(MAX_VOCABULARY).toList();
    }

    /** An atom about nobody, or about one role: this one, each, or none. */
    private void forms(Struct atom, Term who, Set<List<Struct>> words) {
        List<Paths.Argument> ofRoles = Paths.arguments(atom).stream()
                .filter(argument -> argument.term() instanceof Variable
                        ? lexicon.fit(argument.slot(), Slot.ROLE)
                        : lexicon.roles().contains(argument.term()))
                .toList();
        List<Struct> instances = new ArrayList<>();
        if (ofRoles.size() == 1) {
            int[] path = ofRoles.get(0).path();
            instances.add(Paths.put(atom, path, who));
            lexicon.roles().forEach(role -> instances.add(Paths.put(atom, path, role)));
            List<Struct> none = lexicon.roles().stream()
                    .map(role -> WrittenRule.negated(Paths.put(atom, path, role)))
                    .toList();
            if (none.stream().allMatch(Struct::isGround)) {
                words.add(none);
            }
        }
        instances.add(atom);
        for (Struct instance : instances) {
            words.add(List.of(instance));
            if (Set.of(ROLE).containsAll(instance.variables())) {
                words.add(List.of(WrittenRule.negated(instance)));
            }
        }
    }

    private List<Body> evaluate(List<List<Struct>> words, List<Example> examples) {
        List<Body> bodies = new ArrayList<>();
        words.forEach(conditions -> bodies.add(new Body(conditions, new BitSet())));
        for (int i = 0; i < examples.size(); i++) {
            Example example = examples.get(i);
            for (Body body : bodies) {
                body.holds().set(i, body.conditions().stream().allMatch(condition -> holds(condition, example)));
            }
        }
        return bodies;
    }

    private boolean holds(Struct condition, Example example) {
        if (WrittenRule.isNegation(condition)) {
            return !holds((Struct) condition.arg(0), example);
        }
        Struct atom = condition.substitute(variable -> variable.equals(ROLE) ? example.role() : variable);
        // Epilog reads a fluent as a relation.
        Struct asked = machine.game().defines(atom.signature()) || Traits.isFixed(atom.name())
                ? atom
                : Keywords.atom(Keywords.TRUE, atom);
        return !machine.in(example.state()).tuples(asked).isEmpty();
    }

    private List<Struct> heads(Signature keyword, Term who) {
        if (keyword.equals(Keywords.TERMINAL)) {
            return List.of(Keywords.atom(keyword));
        }
        return (keyword.equals(Keywords.GOAL) ? scores(who) : idleMoves(who))
                .distinct()
                .map(value -> keyword.equals(Keywords.LEGAL) && lexicon.dialect() == Dialect.EPILOG
                        ? Struct.of(keyword.name(), value)
                        : Keywords.atom(keyword, who, value))
                .toList();
    }

    /** The usual scores, those that the role cannot get yet first, and then the gaps between its own. */
    private Stream<Term> scores(Term who) {
        List<Integer> own = lexicon.rulesOf(Keywords.GOAL).stream()
                .filter(rule -> Unifier.mayOverlap(rule.head().arg(0), who))
                .flatMap(rule -> Numbered.of(rule.head().arg(1)).stream())
                .map(Numbered::number)
                .distinct()
                .sorted()
                .toList();
        Stream<Integer> gaps = IntStream.range(1, own.size())
                .mapToObj(i -> own.get(i - 1) + own.get(i))
                .filter(sum -> sum % 10 == 0)
                .map(sum -> sum / 2);
        return Stream.concat(Stream.of(0, Scores.BEST, Scores.BEST / 2), gaps)
                .sorted(Comparator.comparing(own::contains))
                .map(score -> Struct.of(score.toString()));
    }

    /** The moves without arguments, those that the role cannot make yet first, and else the name that GDL's authors give to waiting. */
    private Stream<Term> idleMoves(Term who) {
        Predicate<Term> isLegal = move -> lexicon.rulesOf(Keywords.LEGAL).stream()
                .anyMatch(rule -> Unifier.mayOverlap(rule.head(), Keywords.atom(Keywords.LEGAL, who, move)));
        return Stream.concat(lexicon.written(Slot.MOVE).stream(), Stream.of(Struct.of("noop")))
                .sorted(Comparator.comparing(isLegal::test));
    }
}
