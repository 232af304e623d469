package gdlanalyze.analyses.infer.query;

import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.TranslationCheck;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.join.JoinOrder;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Answers a query on a valid game, with proofs, or says where each rule fails. */
public final class Answerer {
    private static final int MAX_CAUSE_DEPTH = 3;

    private final ProofTrees proofs;
    private final Set<Struct> explained = new HashSet<>();

    private Answerer(ProofTrees proofs) {
        this.proofs = proofs;
    }

    /**
     * Answers a query.
     *
     * @throws IllegalPlay if its play or its joint move is not legal
     */
    public static QueryResult answer(RuleMachine machine, Query query) {
        Set<Struct> state = machine.statesOf(query.after()).get(query.after().length());
        if (!query.jointMove().isEmpty()) {
            IllegalPlay.faultOf(
                            machine.game().roles(),
                            query.jointMove(),
                            machine.in(state)::holds,
                            machine.game().sheet().spelling())
                    .ifPresent(fault -> {
                        throw IllegalPlay.ofLastMove(fault);
                    });
        }
        DependencyGraph graph = machine.game().graph();
        if (query.goal().isPrefix()) {
            requireWhole(machine.game().sheet(), query);
        } else {
            TranslationCheck.requireWithinTables(machine, state, query.jointMove());
        }
        requireMoves(graph, query);
        Answerer answerer = new Answerer(new ProofTrees(machine.in(state, query.jointMove()), graph));
        Map<Struct, QueryResult.Answer> answers = new TreeMap<>(TermOrder::compare);
        for (Rule alternative : query.goal().alternatives()) {
            for (Rule instance : answerer.proofs.instances(alternative, alternative.body())) {
                answers.computeIfAbsent(
                        instance.head(),
                        head -> new QueryResult.Answer(
                                head.args(),
                                answerer.proofs.prove(instance.body()).stream()
                                        .map(proof -> proof.citing(span -> isWritten(span, alternative)))
                                        .toList()));
            }
        }
        List<Failure> whyNot = answers.isEmpty() && query.whyNot()
                ? query.goal().alternatives().stream()
                        .map(alternative -> answerer.explain(alternative, 0))
                        .toList()
                : List.of();
        return new QueryResult(
                query.goal().variables(),
                List.copyOf(answers.values()),
                whyNot,
                List.of(),
                List.of(),
                note(graph, query, machine.game().sheet().spelling())
                        .map(note -> machine.game().sheet().dialect() == Dialect.EPILOG
                                        && query.goal().isPrefix()
                                ? note + "; a fact of the state is asked as in (true (cell 1 1 b))"
                                : note));
    }

    /** A rule that a dialect implies has no place, and the tables for the goal's own arithmetic stand where it does, past the file. */
    private static boolean isWritten(Span rule, Rule goal) {
        return !rule.equals(Span.START) && !goal.origin().contains(rule);
    }

    /** Where each rule for an atom that has no answer fails, those that get furthest first. */
    static List<Failure> failures(ProofTrees proofs, Struct atom) {
        return proofs.rulesFor(atom).stream()
                .map(rule -> new Answerer(proofs).explain(rule, MAX_CAUSE_DEPTH + 1))
                .sorted(Comparator.comparingInt(failure -> -failure.held().size()))
                .toList();
    }

    /** The translation of such a view holds only what the game's own rules ask of it, so its answers would be too few. */
    private static void requireWhole(RuleSheet sheet, Query query) {
        read(query).stream()
                .filter(sheet.lowering().inContext()::contains)
                .filter(relation -> !Keywords.ALL.contains(relation))
                .findFirst()
                .ifPresent(view -> {
                    throw new LimitReached(
                            Stop.unsupported(
                                    "what '" + sheet.spell(view.name())
                                            + "' answers in Epilog depends on which arguments its caller gives; ask about a rule that calls it"));
                });
    }

    static Optional<String> note(DependencyGraph graph, Query query, Spelling spelling) {
        for (Signature relation : read(query)) {

            if (!graph.defined().contains(relation)
                    && !Keywords.ALL.contains(relation)
                    && !spelling.lowering().glosses().containsKey(relation.name())) {
                return Optional.of("no rule or fact defines '" + spelling.of(relation.name()) + "' with arity "
                        + relation.arity());
            }
        }
        return Optional.empty();
    }

    /** Without a joint move, a goal that depends on one has no answer, not even "no". */
    static void requireMoves(DependencyGraph graph, Query query) {
        if (query.jointMove().isEmpty() && graph.below(read(query)).contains(Keywords.DOES)) {
            throw IllegalPlay.ofLastMove("the goal depends on 'does', so it needs a move for each role");
        }
    }

    private static List<Signature> read(Query query) {
        return query.goal().alternatives().stream()
                .flatMap(rule -> rule.atoms().stream())
                .map(Literal.Atom::relation)
                .toList();
    }

    /** Finds the first condition of a rule, which must have no instance that holds, at which no binding is left. */
    private Failure explain(Rule rule, int depth) {
        List<Literal> ordered = JoinOrder.asWritten(rule.body());
        Rule sorted = new Rule(rule.head(), ordered, rule.origin());
        List<Rule> ways = List.of(sorted);
        int at = 0;
        for (; at < ordered.size() - 1; at++) {
            List<Rule> further = proofs.instances(sorted, ordered.subList(0, at + 1));
            if (further.isEmpty()) {
                break;
            }
            ways = further;
        }
        List<Literal> example = ways.get(0).body();
        // The branches of an "or" often fail at the same condition.
        Set<List<Object>> shown = new HashSet<>();
        List<Failure> causes = List.of();
        Optional<ProofTree> obstacle = Optional.empty();
        if (example.get(at) instanceof Literal.Atom atom) {
            if (!atom.positive()) {
                obstacle = Optional.of(proofs.prove(List.of(new Literal.Atom(atom.atom(), true, atom.span())))
                        .get(0));
            } else if (depth <= MAX_CAUSE_DEPTH && explained.add(atom.atom())) {
                causes = proofs.rulesFor(atom.atom()).stream()
                        .map(giver -> explain(giver, depth + 1))
                        .filter(cause -> shown.add(List.of(cause.rule(), cause.held(), cause.failed())))
                        .toList();
            }
        }
        boolean unmatched = example.get(at) instanceof Literal.Atom atom
                && atom.positive()
                && !List.of(Keywords.TRUE, Keywords.DOES).contains(atom.relation())
                && proofs.rulesFor(atom.atom()).isEmpty();
        Optional<Span> source = depth == 0 ? Optional.empty() : Optional.of(rule.origin());
        return new Failure(source, example.subList(0, at), example.get(at), ways.size(), unmatched, causes, obstacle);
    }
}
