package gdlanalyze.datalog.topdown;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.store.TermTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers queries on a safe, stratified program from the top down, remembering the answers to each call. It derives only
 * what a query needs, so it copes with relations far too large to list. It belongs to one thread.
 *
 * <p>Calls that depend on each other are repeated until no answer is new, which gives the least fixpoint.
 */
public final class Prover {
    /** Stands in a call for an argument, or part of one, that is not known. */
    static final Struct HOLE = Struct.of(Signature.generatedName("hole", 0));

    private static final int INDEPENDENT = Integer.MAX_VALUE;
    private static final int MAX_ANSWERS = 12_000_000;

    private final Database facts = new Database();
    private final Map<Signature, Procedure> procedures = new HashMap<>();
    private final DependencyGraph graph;
    private final Map<Signature, Set<Signature>> componentOf;
    private final Map<Signature, List<Procedure>> dependents = new HashMap<>();
    private final Map<Struct, Clause> queries = new HashMap<>();
    // Unfinished tables, oldest first. A table leads those above it if none of them reads one below it.
    private final List<Table> unfinished = new ArrayList<>();
    private Budget budget;
    private int lowestRead = INDEPENDENT;
    private long clock;
    private long roundStart;
    private long answersAdded;
    private int stored;

    /** Relations that no rule defines are inputs, which start empty. */
    public Prover(List<Rule> rules, Budget budget) {
        this.budget = budget;
        this.graph = new DependencyGraph(rules);
        this.componentOf = graph.componentOfEach();
        for (Signature relation : graph.defined()) {
            List<Rule> clauses = new ArrayList<>();
            List<Struct> given = new ArrayList<>();
            for (Rule rule : graph.rulesOf(relation)) {
                if (rule.body().isEmpty()) {
                    given.add(rule.head());
                } else {
                    clauses.add(rule);
                }
            }
            given.forEach(facts::add);
            if (!clauses.isEmpty()) {
                procedures.put(relation, new Procedure(relation, clauses, !given.isEmpty(), this));
            }
        }
    }

    public TermTable terms() {
        return facts.terms();
    }

    /** See {@link DependencyGraph#componentOfEach}. */
    public Map<Signature, Set<Signature>> componentOfEach() {
        return Collections.unmodifiableMap(componentOf);
    }

    /** Charges further work to another budget. */
    public void charge(Budget next) {
        budget = next;
    }

    /** Replaces the tuples of an input relation, and forgets all that was derived from it. */
    public void setInput(Signature input, List<int[]> tuples) {
        Relation relation = facts.relation(input);
        relation.clear();
        tuples.forEach(relation::add);
        List<Procedure> stale = dependents.computeIfAbsent(
                input,
                unused -> graph.above(List.of(input)).stream()
                        .filter(procedures::containsKey)
                        .map(procedures::get)
                        .toList());
        for (Procedure procedure : stale) {
            stored -= procedure.clear();
        }
        spend(30L * (tuples.size() + stale.size()));
    }

    /** The arguments of each true instance of {@code goal}. The compiled goal is kept, so ask for few different ones. */
    public List<int[]> tuples(Struct goal) {
        Clause query = queries.computeIfAbsent(goal, unused -> new Clause(asRule(goal), this));
        return run(query, holes(goal));
    }

    /** The true instances of {@code goal}. */
    public List<Struct> answers(Struct goal) {
        return conclusions(asRule(goal));
    }

    /** The instances of a rule's head for which its body holds. The rule need not be part of the program. */
    public List<Struct> conclusions(Rule rule) {
        List<Struct> found = new ArrayList<>();
        for (int[] tuple : run(new Clause(rule, this), holes(rule.head()))) {
            found.add(new Struct(
                    rule.head().name(),
                    Arrays.stream(tuple).<Term>mapToObj(terms()::term).toList()));
        }
        return found;
    }

    /** Whether a ground atom is true. */
    public boolean holds(Struct atom) {
        Clause query = queries.computeIfAbsent(atom.signature().generalAtom(), goal -> new Clause(asRule(goal), this));
        return !run(query, terms().internArguments(atom)).isEmpty();
    }

    /** The origins of the rules that have given an answer since the last call. One that was not needed is not among them. */
    public Set<Span> takeFired() {
        Set<Span> origins = new HashSet<>();
        procedures.values().forEach(procedure -> procedure.takeFired(origins));
        return origins;
    }

    private static Rule asRule(Struct goal) {
        return new Rule(goal, List.of(new Literal.Atom(goal, true, Span.START)), Span.START);
    }

    private int[] holes(Struct goal) {
        int[] pattern = new int[goal.arity()];
        Arrays.fill(pattern, terms().intern(HOLE));
        return pattern;
    }

    private List<int[]> run(Clause query, int[] pattern) {
        Relation found = new Relation(pattern.length);
        boolean finished = false;
        try {
            query.run(pattern, tuple -> {
                if (found.add(tuple) && found.size() > MAX_ANSWERS) {
                    throw tooMany();
                }
                return false;
            });
            finished = true;
        } finally {
            if (!finished) {
                forgetAll();
            }
        }
        List<int[]> tuples = new ArrayList<>(found.size());
        for (int row = 0; row < found.size(); row++) {
            tuples.add(found.tuple(row));
        }
        return tuples;
    }

    /** A limit can stop a query anywhere, and half-filled tables must not be taken for whole ones later. */
    private void forgetAll() {
        procedures.values().forEach(Procedure::clear);
        unfinished.clear();
        lowestRead = INDEPENDENT;
        stored = 0;
    }

    Database facts() {
        return facts;
    }

    @Nullable
    Procedure procedure(Signature relation) {
        return procedures.get(relation);
    }

    boolean recurses(Signature caller, Signature callee) {
        return componentOf.getOrDefault(caller, Set.of()).contains(callee);
    }

    void spend(long units) {
        budget.spend(units);
    }

    /** Notes that a table or an answer was stored. */
    void noteStored(boolean answer) {
        answersAdded += answer ? 1 : 0;
        spend(120);
        if (++stored > MAX_ANSWERS) {
            throw tooMany();
        }
    }

    private static LimitReached tooMany() {
        return new LimitReached(
                Stop.size("one state needs over " + MAX_ANSWERS / 1_000_000 + " million derived atoms"));
    }

    /** The table of a call, filled as far as is possible before its callers go on. */
    Table call(Procedure procedure, int[] pattern) {
        spend(60);
        Table table = procedure.table(pattern);
        if (table.complete) {
            return table;
        }
        if (table.position == Table.NOT_STACKED) {
            lead(procedure, table);
        } else {
            if (!table.running && table.filledAt < roundStart) {
                fill(procedure, table);
            }
            lowestRead = Math.min(lowestRead, table.position);
        }
        return table;
    }

    /** Runs a new call. If it turns out to lead a set of calls that read each other, repeats them to their fixpoint. */
    private void lead(Procedure procedure, Table table) {
        int outerRead = lowestRead;
        long outerRound = roundStart;
        int position = unfinished.size();
        table.position = position;
        unfinished.add(table);
        long lastRound = clock + 1;
        while (true) {
            lowestRead = INDEPENDENT;
            long before = answersAdded;
            fill(procedure, table);
            if (lowestRead < position) {
                lowestRead = Math.min(lowestRead, outerRead);
                roundStart = outerRound;
                return;
            }
            boolean settled = lowestRead == INDEPENDENT || before == answersAdded;
            if (settled || table.complete) {
                while (unfinished.size() > position) {
                    Table member = unfinished.remove(unfinished.size() - 1);
                    member.position = Table.NOT_STACKED;
                    member.complete |= settled && member.filledAt >= lastRound;
                }
                lowestRead = outerRead;
                roundStart = outerRound;
                return;
            }
            lastRound = clock + 1;
            roundStart = lastRound;
        }
    }

    private void fill(Procedure procedure, Table table) {
        table.filledAt = ++clock;
        table.running = true;
        procedure.fill(table);
        table.running = false;
    }
}
