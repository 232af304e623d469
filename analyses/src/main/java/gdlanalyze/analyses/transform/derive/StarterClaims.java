package gdlanalyze.analyses.transform.derive;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Words the structure of a game as claims. They are guesses until they have been decided. */
public final class StarterClaims {
    private static final Variable ONE = new Variable("?a");
    private static final Variable OTHER = new Variable("?b");
    private static final List<String> PLACES = List.of("?x", "?y", "?z");
    private static final int MAX_LATCH_RULES = 8;

    private final Game game;
    private final Spelling spelling;
    private final FreshNames names;
    private final List<Draft> drafts = new ArrayList<>();

    /** One claim, by its name, as the text of a spec: a comment, any helpers, and its rules. */
    public record Draft(String name, String text) {}

    private StarterClaims(Game game) {
        this.game = game;
        this.spelling = game.sheet().spelling();
        this.names = new FreshNames(game.sheet().rules());
    }

    public static List<Draft> of(Game game, Structure.Dynamics found, Types types, GroundGame ground) {
        StarterClaims claims = new StarterClaims(game);
        found.layout().mutexes().forEach(claims::mutex);
        found.turns().filter(Structure.Turns::fixed).ifPresent(claims::turns);
        found.stepCounters().forEach(claims::counter);
        found.latches().forEach(latch -> claims.latch(latch, types.fluents()));
        found.sum().ifPresent(sum -> claims.sum(sum, ground));
        return claims.drafts;
    }

    private void mutex(Layout.Mutex mutex) {
        Family family = mutex.family();
        String name = family.name().name();
        Struct first = member(family, "?a");
        Struct second = member(family, "?b");
        List<Term> place = family.placeOf(first);
        String each = place.isEmpty() ? "There is" : "Each place has";
        List<Term> differences = IntStream.range(0, first.arity())
                .filter(family::isFree)
                .<Term>mapToObj(i -> Struct.of("distinct", first.arg(i), second.arg(i)))
                .toList();
        never(
                name + "-twice",
                each + " at most one '" + spelling.of(name) + "'.",
                List.of(),
                List.of(List.of(
                        now(first),
                        now(second),
                        differences.size() == 1 ? differences.get(0) : new Struct("or", differences))));
        if (mutex.full()) {
            Struct kept = names.atom(word("keeps-" + name), place);
            never(
                    name + "-vanishes",
                    each + " some '" + spelling.of(name) + "' after every move.",
                    List.of(spelling.ofRule(kept, List.of(next(second)))),
                    List.of(List.of(now(first), not(kept))));
        }
    }

    private static Struct member(Family family, String value) {
        List<Term> args = new ArrayList<>();
        int places = 0;
        for (int i = 0; i < family.name().arity(); i++) {
            args.add(
                    family.isFree(i)
                            ? new Variable(value + (Integer.bitCount(family.free()) == 1 ? "" : i + 1))
                            : place(places++));
        }
        return new Struct(family.name().name(), args);
    }

    private void turns(Structure.Turns turns) {
        List<Struct> markers = turns.markers();
        never(
                "out-of-turn",
                "The turns follow each other in a fixed order.",
                List.of(),
                IntStream.range(0, markers.size())
                        .mapToObj(i ->
                                List.<Term>of(now(markers.get(i)), not(next(markers.get((i + 1) % markers.size())))))
                        .toList());
    }

    private void counter(Structure.StepCounter counter) {
        Struct last = counter.values().get(counter.values().size() - 1);
        generalise(counter.values())
                .ifPresent(any -> never(
                        any.name() + "-stands-still",
                        "Every move changes '" + spelling.of(any.name()) + "'.",
                        List.of(),
                        List.of(List.of(now(any), next(any)))));
        never(
                last.name() + "-runs-over",
                "The game is over at " + spelling.of(last) + ".",
                List.of(),
                List.of(List.of(now(last), not(Keywords.atom(Keywords.TERMINAL)))));
    }

    private void latch(Structure.Latch latch, List<Struct> fluents) {
        List<Struct> patterns = cover(latch.fluents(), Set.copyOf(latch.fluents()), fluents);
        if (patterns.size() <= MAX_LATCH_RULES) {
            never(
                    patterns.get(0).name() + (latch.value() ? "-undone" : "-comes-back"),
                    "Once such a fact of '" + spelling.of(patterns.get(0).name()) + "' is " + latch.value()
                            + ", it stays so.",
                    List.of(),
                    patterns.stream()
                            .map(one -> latch.value()
                                    ? List.<Term>of(now(one), not(next(one)))
                                    : List.<Term>of(next(one), not(now(one))))
                            .toList());
        }
    }

    /** Few patterns that match some fluents, and no other of {@code all} that is not {@code allowed}. */
    private static List<Struct> cover(List<Struct> some, Set<Struct> allowed, List<Struct> all) {
        Optional<Struct> pattern = generalise(some);
        if (pattern.filter(any -> all.stream().allMatch(one -> allowed.contains(one) || !Unifier.subsumes(any, one)))
                .isPresent()) {
            return List.of(pattern.orElseThrow());
        }
        return IntStream.range(0, pattern.map(Struct::arity).orElse(0))
                .mapToObj(i -> some.stream()
                        .collect(Collectors.groupingBy(one -> one.arg(i), LinkedHashMap::new, Collectors.toList()))
                        .values())
                .filter(groups -> groups.size() > 1)
                .min(Comparator.comparingInt(Collection::size))
                .map(groups -> groups.stream()
                        .flatMap(group -> cover(group, allowed, all).stream())
                        .toList())
                .orElse(some);
    }

    /** A variable for each argument in which the fluents differ; none unless they have one name. */
    private static Optional<Struct> generalise(List<Struct> fluents) {
        Struct first = fluents.get(0);
        return Optional.of(first)
                .filter(unused ->
                        fluents.stream().allMatch(one -> one.signature().equals(first.signature())))
                .map(unused -> new Struct(
                        first.name(),
                        IntStream.range(0, first.arity())
                                .mapToObj(i -> fluents.stream()
                                                .allMatch(one -> one.arg(i).equals(first.arg(i)))
                                        ? first.arg(i)
                                        : place(i))
                                .toList()));
    }

    /** GDL has no arithmetic, so a table lists the scores that add up. */
    private void sum(int sum, GroundGame ground) {
        List<Struct> players = IntStream.range(0, ground.roles())
                .filter(game::isPlayer)
                .mapToObj(game.roles()::get)
                .toList();
        if (players.size() != 2) {
            return;
        }
        String table = names.name(word("adds-up"));
        List<String> rows = ground.goals().stream()
                .filter(goal -> game.roles().get(goal.role()).equals(players.get(0)))
                .flatMapToInt(goal -> Scores.number(goal.value()).stream())
                .filter(score -> score <= sum)
                .sorted()
                .mapToObj(score -> spelling.ofRule(
                        Struct.of(table, Struct.of(String.valueOf(score)), Struct.of(String.valueOf(sum - score))),
                        List.of()))
                .toList();
        never(
                "scores-do-not-add-up",
                "The scores add up to " + sum + ".",
                rows,
                List.of(List.of(
                        Keywords.atom(Keywords.TERMINAL),
                        Keywords.atom(Keywords.GOAL, players.get(0), ONE),
                        Keywords.atom(Keywords.GOAL, players.get(1), OTHER),
                        not(Struct.of(table, ONE, OTHER)))));
    }

    private void never(String stem, String comment, List<String> helpers, List<List<Term>> bodies) {
        String name = names.name(word(stem));
        Struct head = Struct.of(Claim.Kind.NEVER.id(), Struct.of(name));
        drafts.add(new Draft(
                name,
                Stream.of(
                                Stream.of(spelling.dialect().commentMark() + " " + comment),
                                helpers.stream(),
                                bodies.stream().map(body -> spelling.ofRule(head, body)))
                        .flatMap(lines -> lines)
                        .collect(Collectors.joining("\n", "", "\n"))));
    }

    private String word(String stem) {
        return stem.replaceAll("[^a-z0-9_]+", spelling.dialect() == Dialect.KIF ? "-" : "_")
                .replaceFirst("^[-_]+", "");
    }

    private static Term place(int number) {
        return new Variable(number < PLACES.size() ? PLACES.get(number) : "?x" + (number + 1));
    }

    private static Struct now(Struct fluent) {
        return Keywords.atom(Keywords.TRUE, fluent);
    }

    private static Struct next(Struct fluent) {
        return Keywords.atom(Keywords.NEXT, fluent);
    }

    private static Struct not(Struct atom) {
        return Struct.of("not", atom);
    }
}
