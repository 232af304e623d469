package gdlanalyze.reports.api;

import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.infer.decompose.Decomposition;
import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.infer.structure.Symmetries;
import gdlanalyze.analyses.infer.types.Order;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.analyses.play.Solution;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sorts, structure, sub-games and solution of a game in sentences, for the formats that people read. */
public final class Digest {
    private static final int FEW = 6;
    private static final int MANY = 40;

    /** A label, which is empty where a row goes on from the one before, and its text. */
    public record Row(String label, String text) {}

    private final GameReport game;

    public Digest(GameReport game) {
        this.game = game;
    }

    /** The name of a constant in reports, such as {@code win-move}. */
    public static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A section of the report, as text and HTML show it. */
    public record Part(String title, List<Row> rows) {}

    /** Every section. One that was not asked for has no rows. */
    public List<Part> parts(boolean brief) {
        return List.of(
                new Part("Types", signatures(brief)),
                new Part("Structure", structure()),
                new Part("Sub-games", decomposition(brief)),
                new Part("Solution", solution(brief)),
                new Part(
                        "Matches",
                        game.matches()
                                .map(played -> new MatchText(game, played).rows())
                                .orElse(List.of())));
    }

    /** With {@code brief}, those of fluents, moves and percepts alone. */
    private List<Row> signatures(boolean brief) {
        List<Row> rows = new ArrayList<>();
        game.insights().sorts().ifPresent(sorts -> {
            for (Sorts.Kind kind : brief
                    ? List.of(Sorts.Kind.FLUENT, Sorts.Kind.MOVE, Sorts.Kind.PERCEPT)
                    : List.of(Sorts.Kind.values())) {
                List<Sorts.Profile> all = sorts.profiles().stream()
                        .filter(profile -> profile.kind() == kind)
                        .toList();
                List<Sorts.Profile> bare = all.stream()
                        .filter(profile -> profile.arguments().isEmpty())
                        .toList();
                add(
                        rows,
                        name(kind) + "s",
                        Stream.concat(
                                all.stream()
                                        .filter(profile -> !profile.arguments().isEmpty())
                                        .map(Object::toString),
                                Stream.of(some(bare, MANY)).filter(text -> !text.isEmpty())));
            }
            add(
                    rows,
                    "sorts",
                    sorts.sorts().stream()
                            .filter(sort -> !brief)
                            .map(sort -> sort.domain() + " = {"
                                    + some(
                                            sort.values().stream()
                                                    .map(Sorts::show)
                                                    .toList(),
                                            12) + (sort.unbounded() ? " and any other term}" : "}")
                                    + sort.orderedBy()
                                            .map(order -> ", ordered by "
                                                    + order.relation().name())
                                            .orElse(""))
                            .distinct());
        });
        return rows;
    }

    private List<Row> structure() {
        List<Row> rows = new ArrayList<>();
        game.insights().structure().ifPresent(structure -> {
            Optional<Structure.Dynamics> dynamics = structure.dynamics().result();
            add(rows, "kind", Stream.of(traits(structure)));
            dynamics.ifPresent(found -> dynamics(found, rows));
            add(
                    rows,
                    "orders",
                    structure.orders().stream()
                            .filter(order -> !game.spelling()
                                    .lowering()
                                    .glosses()
                                    .containsKey(order.relation().name()))
                            .map(order -> order.relation().name() + ": "
                                    + (order.kind() == Order.Kind.ORDER
                                            ? order.total() ? "total order" : "partial order"
                                            : name(order.kind()))
                                    + " on " + order.size() + " terms"));
            add(
                    rows,
                    "fragment",
                    Stream.of(structure.fragment().name() + "; in this class, reachability is "
                            + structure.fragment().reachability()));
            add(
                    rows,
                    "structure",
                    structure.dynamics().failure().stream()
                            .map(limit -> "the rest is unknown: stopped because " + limit));
        });
        return rows;
    }

    private List<Row> decomposition(boolean brief) {
        List<Row> rows = new ArrayList<>();
        game.insights().decomposition().ifPresent(attempt -> {
            attempt.failure().ifPresent(limit -> rows.add(new Row("sub-games", "unknown: stopped because " + limit)));
            attempt.result().ifPresent(found -> decomposition(found, brief, rows));
        });
        return rows;
    }

    private List<Row> solution(boolean brief) {
        List<Row> rows = new ArrayList<>();
        game.insights().solution().ifPresent(attempt -> {
            attempt.failure().ifPresent(limit -> rows.add(new Row("solution", "unknown: stopped because " + limit)));
            attempt.result().ifPresent(found -> solution(found, brief, rows));
        });
        return rows;
    }

    private static String traits(Structure structure) {
        List<String> words = new ArrayList<>(structure.singlePlayer() ? List.of("single-player") : List.of());
        structure
                .dynamics()
                .result()
                .filter(unused -> !structure.singlePlayer())
                .ifPresent(found -> {
                    words.add((found.alternating().holds() ? "alternating" : "simultaneous")
                            + mark(found.alternating().evidence()));
                    words.add((found.sum().isPresent()
                                    ? "constant sum " + found.sum().getAsInt()
                                    : found.constantSum().holds() ? "no ending seen" : "variable sum")
                            + mark(found.constantSum().evidence()));
                });
        words.add(structure.hiddenInformation() ? "hidden information" : "full information");
        words.add(structure.chance() ? "chance" : "no chance");
        return String.join(", ", words);
    }

    private void dynamics(Structure.Dynamics found, List<Row> rows) {
        Layout layout = found.layout();
        add(
                rows,
                "boards",
                layout.boards().stream()
                        .map(board -> spell(board.mutex()) + ": "
                                + board.axes().stream()
                                        .map(axis ->
                                                String.valueOf(axis.values().size()))
                                        .collect(Collectors.joining(" × "))
                                + " places that hold " + terms(board.contents(), FEW)
                                + board.empty()
                                        .map(value -> "; " + value + " is empty")
                                        .orElse(board.mutex().full() ? "" : ", or nothing")
                                + Stream.concat(
                                                board.axes().stream().flatMap(axis -> axis.adjacency().stream()),
                                                board.neighbours().stream())
                                        .map(Signature::name)
                                        .distinct()
                                        .reduce((a, b) -> a + " and " + b)
                                        .map(names -> "; adjacent by " + names)
                                        .orElse("")
                                + mark(board.mutex().evidence())));
        add(
                rows,
                "amounts",
                layout.amounts().stream()
                        .map(amount -> spell(amount.mutex()) + " from "
                                + amount.order().chain().get(0) + " to "
                                + amount.order().chain().get(amount.order().size() - 1)
                                + mark(amount.mutex().evidence())));
        add(
                rows,
                "mutexes",
                layout.mutexes().stream()
                        .map(mutex -> (mutex.full() ? "exactly" : "at most") + " one " + spell(mutex)
                                + (mutex.isSingleton()
                                        ? ""
                                        : " for each of "
                                                + mutex.family().places().size() + " places")
                                + mark(mutex.evidence())));
        add(
                rows,
                "counters",
                found.stepCounters().stream()
                        .map(counter -> spell(counter.values().get(0)) + " to "
                                + spell(counter.values().get(counter.values().size() - 1)) + ", one step a move"
                                + mark(counter.evidence())));
        add(
                rows,
                "turns",
                found.turns().stream()
                        .map(turns -> IntStream.range(0, turns.markers().size())
                                        .mapToObj(i -> (turns.movers().get(i).isPresent()
                                                        ? role(turns.movers()
                                                                .get(i)
                                                                .getAsInt())
                                                        : "nobody")
                                                + " while "
                                                + spell(turns.markers().get(i)))
                                        .collect(Collectors.joining(turns.fixed() ? ", then " : "; "))
                                + mark(turns.evidence())));
        add(
                rows,
                "latches",
                found.latches().stream()
                        .map(latch -> terms(latch.fluents(), 2) + " stay " + latch.value() + " once they are"
                                + mark(latch.evidence())));
        add(
                rows,
                "goal bounds",
                found.goalLatches().stream()
                        .limit(FEW)
                        .map(latch -> "once " + spell(latch.fluent()) + " is " + latch.value() + ", "
                                + role(latch.role()) + " gets "
                                + show(new Solution.Bounds(latch.least(), latch.most())) + mark(latch.evidence())));
        add(
                rows,
                "symmetries",
                Stream.concat(
                        Stream.of(
                                found.symmetries().order() == 1
                                        ? "none found"
                                        : "a group of order "
                                                + found.symmetries().order()
                                                + mark(found.symmetries().generators().stream()
                                                        .map(Symmetries.Symmetry::evidence)
                                                        .reduce(Evidence.proved(), Evidence::and))),
                        found.symmetries().generators().stream()
                                .map(symmetry -> "one " + symmetry.description() + mark(symmetry.evidence()))));
    }

    private void decomposition(Decomposition found, boolean brief, List<Row> rows) {
        if (found.kind() == Decomposition.Kind.NONE) {
            rows.add(new Row("sub-games", "none found"));
            return;
        }
        rows.add(new Row(
                "sub-games",
                found.subgames().size() + ", independent" + mark(found.evidence()) + "; in sampled play they are "
                        + (found.kind() == Decomposition.Kind.CHOICE ? "a " : "") + name(found.kind()) + ", and "
                        + found.saving()));
        for (int i = 0; i < found.subgames().size() && !brief; i++) {
            Decomposition.Subgame part = found.subgames().get(i);
            rows.add(new Row(
                    "  " + i,
                    "fluents " + terms(part.fluents(), FEW) + "; moves " + terms(part.moves(), FEW)
                            + (part.relevant() ? "" : "; it matters to no goal, nor to the ending")));
        }
        if (!brief) {
            add(rows, "shared", Stream.of(terms(found.shared(), FEW)).filter(text -> !text.isEmpty()));
            add(rows, "idle moves", Stream.of(terms(found.idleMoves(), FEW)).filter(text -> !text.isEmpty()));
            rows.add(new Row("ending", combination(found.ending())));
            add(
                    rows,
                    "best goal",
                    IntStream.range(0, game.roles().size())
                            .mapToObj(role -> role(role) + ": "
                                    + combination(found.goals().get(role))));
        }
    }

    private void solution(Solution found, boolean brief, List<Row> rows) {
        List<Integer> players = IntStream.range(0, game.roles().size())
                .filter(role -> !game.roles().get(role).equals(Keywords.RANDOM))
                .boxed()
                .toList();
        rows.add(new Row(
                "solution",
                (found.exact() ? "exact" : "not exact") + ", by " + name(found.method())
                        + found.outcome()
                                .map(outcome -> ": " + name(outcome) + " for " + role(0))
                                .orElse("")));
        add(
                rows,
                "",
                players.stream()
                        .map(role -> (found.guaranteed().get(role).saysNothing()
                                        ? "it is not known what " + role(role) + " can force"
                                        : role(role) + " can force "
                                                + show(found.guaranteed().get(role)))
                                + (found.scores().isEmpty()
                                        ? ""
                                        : ", and best play gives it "
                                                + decimal(found.scores().get(role)))));
        if (!brief) {
            add(
                    rows,
                    "best line",
                    Stream.of(found.line().moves().stream()
                                            .map(joint -> joint.stream()
                                                    .filter(move ->
                                                            !game.spelling().isIdle(move))
                                                    .map(this::spell)
                                                    .collect(Collectors.joining(" with ")))
                                            .collect(Collectors.joining("; "))
                                    + (found.line().loopStart().isPresent() ? "; and round again" : ""))
                            .filter(text -> !text.isEmpty()));
            add(
                    rows,
                    "moves",
                    found.moves().stream()
                            .filter(move -> !game.spelling().isIdle(move.move())
                                    && (move.probability() > 0
                                            || !move.guaranteed().saysNothing()))
                            .map(move -> role(move.role()) + " " + spell(move.move())
                                    + (move.guaranteed().saysNothing()
                                            ? ": no guarantee is known"
                                            : ": guarantees " + show(move.guaranteed()))
                                    + (found.isBad(move)
                                            ? ", a bad move"
                                            : move.probability() >= 1
                                                    ? found.exact() ? ", best" : ", the best found"
                                                    : move.probability() > 0
                                                            ? ", play it " + decimal(100 * move.probability())
                                                                    + "% of the time"
                                                            : "")));
        }
        add(rows, "", found.notes().stream());
    }

    private static String combination(Decomposition.Combination combination) {
        String parts = some(combination.parts(), MANY);
        return switch (combination.form()) {
            case SHARED -> "depends on shared fluents alone";
            case ONE -> "depends on sub-game " + parts;
            case ANY -> "holds by any one of the sub-games " + parts;
            case ALL -> "needs all of the sub-games " + parts;
            case MIXED -> "combines the sub-games " + parts;
        };
    }

    /** The fluents of a mutex, with a question mark for each argument of the value. */
    public static String pattern(Layout.Mutex mutex) {
        Family family = mutex.family();
        return IntStream.range(0, family.name().arity())
                .mapToObj(i -> family.isFree(i) ? "?" : "_")
                .collect(Collectors.joining(" ", "(" + family.name().name() + " ", ")"));
    }

    private String spell(Layout.Mutex mutex) {
        Family family = mutex.family();
        return spell(new Struct(
                family.name().name(),
                IntStream.range(0, family.name().arity())
                        .<Term>mapToObj(i -> Struct.of(family.isFree(i) ? "?" : "_"))
                        .toList()));
    }

    private String spell(Term term) {
        return game.spelling().of(term);
    }

    private String role(int role) {
        return spell(game.roles().get(role));
    }

    private String terms(List<? extends Term> terms, int most) {
        return some(game.spelling().of(terms), most);
    }

    private static String decimal(double value) {
        return value == Math.rint(value)
                ? String.valueOf((long) value)
                : (Math.round(value * 10) / 10.0 == value ? "" : "about ") + Math.round(value * 10) / 10.0;
    }

    private static String show(Solution.Bounds bounds) {
        return bounds.least() + (bounds.isExact() ? "" : " to " + bounds.most());
    }

    private static String mark(Evidence evidence) {
        return evidence instanceof Evidence.Observed observed
                ? String.format(Locale.ROOT, " (observed in %,d sampled states)", observed.states())
                : " (proved)";
    }

    public static String some(List<?> items, int most) {
        return items.stream().limit(most).map(Object::toString).collect(Collectors.joining(", "))
                + (items.size() > most ? " and " + (items.size() - most) + " more" : "");
    }

    static void add(List<Row> rows, String label, Stream<String> texts) {
        int first = rows.size();
        texts.forEachOrdered(text -> rows.add(new Row(rows.size() == first ? label : "", text)));
    }
}
