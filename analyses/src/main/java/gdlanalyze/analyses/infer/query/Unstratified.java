package gdlanalyze.analyses.infer.query;

import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.Engine;
import gdlanalyze.datalog.engine.Model;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Answers a query on rules that recurse through negation, by their well-founded model. */
public final class Unstratified {
    private final List<Rule> program;
    private final List<Struct> roles;
    private final Engine engine;
    private final Budget budget;

    private Unstratified(List<Rule> program, List<Struct> roles, Engine engine, Budget budget) {
        this.program = program;
        this.roles = roles;
        this.engine = engine;
        this.budget = budget;
    }

    /**
     * Answers a query. A fluent that is undefined in one state is undefined in the next.
     *
     * @throws IllegalPlay if a move of the query is not certainly legal
     */
    public static QueryResult answer(List<Rule> rules, Query query, Engine engine, Budget budget) {
        DependencyGraph graph = new DependencyGraph(rules);
        Answerer.requireMoves(graph, query);
        List<Rule> program = Stream.concat(rules.stream(), query.goal().alternatives().stream())
                .toList();
        Unstratified game = new Unstratified(program, Game.rolesOf(graph), engine, budget);
        List<Rule> state = state(game.model(List.of(), List.of()), Keywords.INIT);
        for (int move = 0; move < query.after().length(); move++) {
            int number = move + 1;
            state = state(
                    game.moving(state, query.after().moves().get(move), fault -> IllegalPlay.ofMove(number, fault)),
                    Keywords.NEXT);
        }
        Model model = query.jointMove().isEmpty()
                ? game.model(state, List.of())
                : game.moving(state, query.jointMove(), IllegalPlay::ofLastMove);
        Struct goal = query.goal().head();
        List<Struct> undefined = Stream.concat(Stream.of(Keywords.TRUE), graph.defined().stream())
                .filter(relation -> !relation.isGenerated())
                .flatMap(relation -> model.undefinedAtoms(relation.generalAtom()).stream())
                .toList();
        return new QueryResult(
                query.goal().variables(),
                answers(model.trueAtoms(goal)),
                List.of(),
                answers(model.undefinedAtoms(goal)),
                undefined,
                Answerer.note(graph, query, Spelling.PREFIX)
                        .or(
                                () -> Optional.of(
                                        "the rules are not stratified, so these answers are from the well-founded model, without proofs or reasons")));
    }

    private static List<QueryResult.Answer> answers(List<Struct> heads) {
        return heads.stream()
                .map(head -> new QueryResult.Answer(head.args(), List.of()))
                .toList();
    }

    /** Rules that make {@code true} what {@code source} is in the model. */
    private static List<Rule> state(Model model, Signature source) {
        List<Rule> rules = new ArrayList<>();
        model.trueAtoms(source.generalAtom())
                .forEach(atom -> rules.add(new Rule(Keywords.atom(Keywords.TRUE, atom.arg(0)), List.of(), Span.START)));
        for (Struct atom : model.undefinedAtoms(source.generalAtom())) {
            Struct fluent = Keywords.atom(Keywords.TRUE, atom.arg(0));
            rules.add(new Rule(fluent, List.of(new Literal.Atom(fluent, false, Span.START)), Span.START));
        }
        return rules;
    }

    private Model moving(List<Rule> state, List<Struct> joint, Function<String, IllegalPlay> blame) {
        Model model = model(state, joint);
        IllegalPlay.faultOf(roles, joint, atom -> !model.trueAtoms(atom).isEmpty(), Spelling.PREFIX)
                .ifPresent(fault -> {
                    throw blame.apply(fault);
                });
        return model;
    }

    private Model model(List<Rule> state, List<Struct> joint) {
        Database moves = new Database();
        for (int role = 0; role < Math.min(roles.size(), joint.size()); role++) {
            moves.add(Keywords.atom(Keywords.DOES, roles.get(role), joint.get(role)));
        }
        return engine.evaluate(Stream.concat(program.stream(), state.stream()).toList(), moves, budget);
    }
}
