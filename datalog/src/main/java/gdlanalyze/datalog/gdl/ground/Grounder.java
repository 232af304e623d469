package gdlanalyze.datalog.gdl.ground;

import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.Engine;
import gdlanalyze.datalog.engine.GroundProgram;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.split.MagicSets;
import gdlanalyze.datalog.split.Narrowing;
import gdlanalyze.datalog.split.Splitter;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.TermOrder;
import gdlanalyze.datalog.wellfounded.Valuation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Grounds a game as a query under the well-founded semantics. {@code init} and {@code next} feed {@code true}, and {@code
 * legal} feeds {@code does}, each through an undefined atom. So an atom comes out true if it holds in every state, false if
 * in none, and undefined if it depends. Only the last kind is kept.
 */
public final class Grounder {
    /** The undefined atom. */
    private static final Struct PERHAPS = Struct.of(Signature.generatedName("perhaps", 0));

    private static final Signature REACHABLE = new Signature(Signature.generatedName("reachable", 0), 1);

    private final Game game;
    private final Engine engine;
    private final Budget budget;
    private final Database database = new Database();
    private final LargeRelations large;

    private Grounder(Game game, LargeRelations large, Engine engine, Budget budget) {
        this.game = game;
        this.large = large;
        this.engine = engine;
        this.budget = budget;
    }

    /**
     * Grounds what play depends on; {@code base} and {@code input} are left out.
     *
     * @throws gdlanalyze.datalog.budget.LimitReached if the game is too large
     */
    public static GroundGame ground(Game game, Engine engine, Budget budget) {
        return ground(game, Set.of(), engine, budget);
    }

    /** Derives the {@code large} relations on demand, and starts again whenever another turns out to be one. */
    public static GroundGame ground(Game game, Set<Signature> large, Engine engine, Budget budget) {
        LargeRelations known = new LargeRelations(game, large);
        while (true) {
            int before = known.count();
            Grounder grounder = new Grounder(game, known, engine, budget);
            grounder.database.watch(() -> known.notice(grounder.database));
            Attempt<GroundGame> attempt = Attempt.of(() -> grounder.run(List.of()));
            if (known.count() == before) {
                return attempt.orStop();
            }
        }
    }

    /** Grounds for the given fluents only, which must include every reachable one. That stops terms from growing. */
    public static GroundGame groundWithin(Set<Struct> fluents, Game game, Engine engine, Budget budget) {
        Grounder grounder = new Grounder(game, new LargeRelations(game, Set.of()), engine, budget);
        TermOrder.sorted(fluents).forEach(fluent -> grounder.database.add(Struct.of(REACHABLE.name(), fluent)));
        return grounder.run(List.of(REACHABLE.generalAtom()));
    }

    /** A fluent that follows from a move is fed back only if the {@code guards} hold of it. */
    private GroundGame run(List<Struct> guards) {
        List<Signature> outputs = watching(List.of(Keywords.NEXT, Keywords.LEGAL, Keywords.GOAL, Keywords.TERMINAL));
        List<Signature> varying = new ArrayList<>(outputs);
        varying.addAll(List.of(Keywords.TRUE, Keywords.DOES, PERHAPS.signature()));
        Set<Signature> needed = game.graph().below(watching(Keywords.PLAY));

        List<Rule> closedRules = new ArrayList<>();
        List<Rule> openRules = new ArrayList<>(feedback(guards));
        Set<Span> dead = new HashSet<>();
        Map<Span, Struct> probes = new LinkedHashMap<>();
        Narrowing.Result narrowed = Narrowing.narrow(
                IntStream.range(0, game.program().size())
                        .mapToObj(index -> Firings.labelled(game.program().get(index), index))
                        .filter(rule -> needed.contains(rule.relation()))
                        .toList(),
                watching(Keywords.ALL));
        MagicSets magic = large.onDemand(narrowed.rules());
        // A static relation that is derived on demand must wait for its readers.
        varying.addAll(magic.relations());
        Set<Signature> open = new LinkedHashSet<>(game.graph().above(varying));
        open.removeIf(relation -> !needed.contains(relation) && !varying.contains(relation));
        for (Rule rule : magic.guarded()) {
            boolean isOpen = open.contains(rule.relation());
            (isOpen ? openRules : closedRules).add(rule);
            // A narrowed or guarded rule may well fire for arguments that nobody reads.
            if (!rule.body().isEmpty()
                    && !rule.relation().isGenerated()
                    && !narrowed.changed().contains(rule.origin())
                    && !magic.relations().contains(rule.relation())) {
                dead.add(rule.origin());
                if (!isOpen) {
                    Struct fired = probes.computeIfAbsent(
                            rule.origin(), unused -> Struct.of(Signature.generatedName("fired", probes.size())));
                    closedRules.add(new Rule(fired, rule.body(), rule.origin()));
                }
            }
        }
        Set<Span> tracked = Set.copyOf(dead);
        engine.evaluate(closedRules, database, budget);
        probes.forEach((origin, fired) -> {
            if (database.relation(fired.signature()).size() > 0) {
                dead.remove(origin);
            }
        });

        Splitter.Result split = Splitter.split(openRules, magic.demands(), open, database, budget);
        GroundProgram program = engine.instantiate(split.rules(), split.open(), database, budget);
        Valuation values = ConstantFluents.solve(program, budget);
        removeLive(program, values, dead);
        return new Residual(game, program, values, budget).build(dead, tracked);
    }

    private List<Signature> watching(List<Signature> keywords) {
        return Stream.concat(keywords.stream(), game.watched().stream())
                .distinct()
                .toList();
    }

    private static List<Rule> feedback(List<Struct> guards) {
        Struct init = Keywords.INIT.generalAtom();
        Struct legal = Keywords.LEGAL.generalAtom();
        Struct now = Keywords.TRUE.generalAtom();
        return List.of(
                new Rule(PERHAPS, List.of(new Literal.Atom(PERHAPS, false, Span.START)), Span.START),
                perhaps(now, init),
                perhaps(
                        now,
                        Stream.concat(Stream.of(Keywords.NEXT.generalAtom()), guards.stream())
                                .toArray(Struct[]::new)),
                perhaps(Keywords.DOES.generalAtom(), legal, Keywords.ROLE.generalAtom()));
    }

    private static Rule perhaps(Struct head, Struct... conditions) {
        List<Literal> body = new ArrayList<>(List.of(new Literal.Atom(PERHAPS, true, Span.START)));
        for (Struct condition : conditions) {
            body.add(new Literal.Atom(condition, true, Span.START));
        }
        return new Rule(head, body, Span.START);
    }

    /** Takes from {@code dead} each source rule that has an instance whose body is not certainly false. */
    private static void removeLive(GroundProgram program, Valuation values, Set<Span> dead) {
        for (int s = 0; s < program.sources().size(); s++) {
            Rule source = program.sources().get(s);
            if (!source.relation().isGenerated()) {
                for (int rule = program.sourceStarts()[s]; rule < program.sourceStarts()[s + 1]; rule++) {
                    if (!values.refutesBody(program.rules(), rule)) {
                        dead.remove(source.origin());
                        break;
                    }
                }
            }
        }
    }
}
