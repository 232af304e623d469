package gdlanalyze.datalog.topdown;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.join.JoinOrder;
import gdlanalyze.datalog.join.Step;
import gdlanalyze.datalog.join.Steps;
import gdlanalyze.datalog.join.Window;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.Builder;
import gdlanalyze.datalog.store.Matcher;
import gdlanalyze.datalog.store.Registers;
import gdlanalyze.datalog.store.TermTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A rule prepared for top-down calls, with a plan for each set of variables that a call can bind. Atoms are joined in
 * the author's order, because games are written for provers that do the same.
 */
final class Clause {
    /** Takes each instance of the head. True means that no more are wanted. */
    @FunctionalInterface
    interface Sink {
        boolean accept(int[] tuple);
    }

    private static final long MISMATCH = -1;
    // Variables beyond these are not bound by the call; the answers are filtered anyway.
    private static final int TRACKED_VARIABLES = 63;

    private final Rule rule;
    private final Prover prover;
    private final TermTable terms;
    private final int hole;
    private final List<Variable> variables;
    private final HeadPart[] head;
    private final int[] passed;
    private final Map<Long, Plan> plans = new HashMap<>();
    private final List<Sink> sinks = new ArrayList<>();
    private boolean readsFacts;
    private boolean fired;

    /** A variable by its number, if that is not negative; otherwise a functor with its parts. */
    private record HeadPart(int variable, int functor, HeadPart[] parts) {}

    private record Plan(Step first, int[] registers) {}

    Clause(Rule rule, Prover prover) {
        this.rule = rule;
        this.prover = prover;
        this.terms = prover.terms();
        this.hole = terms.intern(Prover.HOLE);
        this.variables = List.copyOf(rule.head().variables());
        this.head = parts(rule.head());
        this.passed = new int[variables.size()];
    }

    /** The clause that gives the stored facts of a relation that has rules as well. */
    static Clause readingFacts(Signature relation, Prover prover) {
        Struct atom = relation.generalAtom();
        Clause clause =
                new Clause(new Rule(atom, List.of(new Literal.Atom(atom, true, Span.START)), Span.START), prover);
        clause.readsFacts = true;
        return clause;
    }

    /** Whether a term of a call has no hole in it. */
    static boolean isKnown(int term, int hole, TermTable terms) {
        for (int i = terms.arityOf(term) - 1; i >= 0; i--) {
            if (!isKnown(terms.arg(term, i), hole, terms)) {
                return false;
            }
        }
        return term != hole;
    }

    /** Gives the sink every instance of the head that fits the pattern, and perhaps others. */
    void run(int[] pattern, Sink sink) {
        prover.spend(15);
        long known = 0;
        for (int i = 0; i < head.length && known != MISMATCH; i++) {
            known = bind(head[i], pattern[i], known);
        }
        if (known == MISMATCH) {
            return;
        }
        Plan plan = plans.get(known);
        if (plan == null) {
            plan = plan(known);
            plans.put(known, plan);
        }
        prover.spend(50);
        int[] registers = plan.registers().clone();
        System.arraycopy(passed, 0, registers, 0, passed.length);
        sinks.add(sink);
        try {
            plan.first().run(registers);
        } finally {
            sinks.remove(sinks.size() - 1);
        }
    }

    /** Adds the rule's origin if it has given an answer since the last call. */
    void takeFired(Set<Span> origins) {
        if (fired) {
            origins.add(rule.origin());
        }
        fired = false;
    }

    private HeadPart[] parts(Struct term) {
        HeadPart[] parts = new HeadPart[term.arity()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = term.arg(i) instanceof Struct inner
                    ? new HeadPart(-1, terms.functor(inner.signature()), parts(inner))
                    : new HeadPart(variables.indexOf((Variable) term.arg(i)), 0, new HeadPart[0]);
        }
        return parts;
    }

    /** Matches part of the head with part of a call, and extends the set of bound variables. */
    private long bind(HeadPart part, int term, long known) {
        if (term == hole) {
            return known;
        }
        int variable = part.variable();
        if (variable < 0) {
            long bound = terms.functorOf(term) == part.functor() ? known : MISMATCH;
            for (int i = 0; i < part.parts().length && bound != MISMATCH; i++) {
                bound = bind(part.parts()[i], terms.arg(term, i), bound);
            }
            return bound;
        }
        if (variable >= TRACKED_VARIABLES || !isKnown(term, hole, terms)) {
            return known;
        }
        if ((known >>> variable & 1) != 0) {
            return passed[variable] == term ? known : MISMATCH;
        }
        passed[variable] = term;
        return known | 1L << variable;
    }

    private Plan plan(long known) {
        prover.spend(2000L * (rule.body().size() + 1));
        Registers layout = new Registers(terms);
        Set<Variable> given = new HashSet<>();
        for (Variable variable : variables) {
            int register = layout.of(variable);
            if (register < TRACKED_VARIABLES && (known >>> register & 1) != 0) {
                given.add(variable);
            }
        }
        Steps steps = new Steps(prover.facts(), layout, prover::spend);
        Builder conclusion = new Builder(rule.head(), layout);
        Step step = registers -> {
            prover.spend(40);
            fired = true;
            return sinks.get(sinks.size() - 1).accept(conclusion.build(registers));
        };
        List<JoinOrder.Stage> stages = JoinOrder.plan(rule.body(), given, (position, bound) -> 0);
        for (int s = stages.size() - 1; s >= 0; s--) {
            Set<Variable> bound = stages.get(s).bound();
            Literal literal = rule.body().get(stages.get(s).position());
            if (!(literal instanceof Literal.Atom atom)) {
                step = steps.filter((Literal.Filter) literal, step);
                continue;
            }
            Procedure callee = readsFacts ? null : prover.procedure(atom.relation());
            if (callee != null) {
                List<Literal> earlier = stages.subList(0, s).stream()
                        .map(stage -> rule.body().get(stage.position()))
                        .toList();
                step = call(callee, atom, bound, passedOn(atom, bound, earlier), layout, step);
            } else if (atom.positive()) {
                step = steps.match(atom.atom(), bound, new Window(), layout.temporary(), step);
            } else {
                step = steps.absent(atom.atom(), step);
            }
        }
        return new Plan(step, layout.allocate());
    }

    /** The bound variables that a call may carry. Wrapping the caller's own argument would give ever larger calls. */
    private Set<Variable> passedOn(Literal.Atom call, Set<Variable> bound, List<Literal> earlier) {
        Set<Variable> passedOn = new HashSet<>(bound);
        if (call.positive() && prover.recurses(rule.relation(), call.relation())) {
            passedOn.removeIf(variable -> call.atom().depthOf(variable) > 1
                    && isWrapped(variable, call.atom())
                    && !Rule.boundBy(earlier).contains(variable));
        }
        return passedOn;
    }

    private boolean isWrapped(Variable variable, Struct call) {
        return rule.head().args().contains(variable)
                || call.depthOf(variable) > rule.head().depthOf(variable);
    }

    private Step call(
            Procedure callee,
            Literal.Atom literal,
            Set<Variable> bound,
            Set<Variable> passedOn,
            Registers layout,
            Step next) {
        Struct atom = literal.atom();
        Builder pattern = new Builder(atom.substitute(v -> passedOn.contains(v) ? v : Prover.HOLE), layout);

        if (!literal.positive()) {
            // The program is stratified, so this table is complete.
            return registers ->
                    prover.call(callee, pattern.build(registers)).rows.isEmpty() && next.run(registers);
        }
        Matcher matcher = new Matcher(atom, bound, layout);
        return registers -> {
            IntArrayList rows = prover.call(callee, pattern.build(registers)).rows;
            for (int i = 0; i < rows.size(); i++) {
                prover.spend(10);
                if (matcher.matches(callee.answers(), rows.get(i), registers) && next.run(registers)) {
                    return true;
                }
            }
            return false;
        };
    }
}
