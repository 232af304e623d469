package gdlanalyze.analyses.infer.query;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Why an atom holds at the end of a play, or does not: the rules that took part, back to the moves that set its fluents. */
public final class Provenance {
    private static final int MAX_STEPS = 100;
    private static final int RULES_PER_ATOM = 3;

    private final Trace trace;
    private final Predicate<Span> isWanted;
    private final Map<Span, Cause> causes = new LinkedHashMap<>();
    // Breadth first, so that the nearest rules come first.
    private final Deque<Runnable> pending = new ArrayDeque<>();
    private final Set<Question> asked = new HashSet<>();

    private record Question(Struct atom, int step, boolean holds) {}

    /**
     * What was found.
     *
     * @param rule the atom's own rule that fired, or that got furthest
     * @param detail the values of that rule's variables, or the condition at which it fails; it may be empty
     */
    public record Explanation(Optional<Span> rule, String detail) {
        public static final Explanation NONE = new Explanation(Optional.empty(), "");
    }

    /** Only rules that are {@code wanted} become causes; it looks through the others. */
    public Provenance(RuleMachine machine, Play play, Predicate<Span> wanted) {
        this.trace = new Trace(machine, play);
        this.isWanted = wanted.and(span -> !span.equals(Span.START));
    }

    /** For an atom that holds after so many moves, or during the next. */
    public Explanation why(Struct atom, int step) {
        ProofTrees proofs = trace.at(step);
        for (Rule rule : proofs.rulesFor(atom)) {
            for (Rule instance : proofs.instances(rule, rule.body())) {
                Map<Variable, Term> values = new LinkedHashMap<>();
                IntStream.range(0, rule.atoms().size())
                        .forEach(i -> Unifier.match(
                                rule.atoms().get(i).atom(),
                                instance.atoms().get(i).atom(),
                                values));
                add(trace.gives(rule.origin(), instance.head(), step));
                proofs.prove(instance.body()).forEach(proof -> pending.add(() -> because(proof, step)));
                Spelling spelling = trace.spelling();
                return new Explanation(
                        Optional.of(rule.origin()),
                        values.keySet().stream()
                                .filter(variable -> !spelling.of(variable).startsWith("_"))
                                .map(variable -> spelling.of(variable) + " = "
                                        + spelling.of(values.getOrDefault(variable, variable)))
                                .collect(Collectors.joining(", ")));
            }
        }
        return Explanation.NONE;
    }

    /** For an atom that does not hold there. Of one that does, it says nothing. */
    public Explanation whyNot(Struct atom, int step) {
        if (trace.hasAnswer(atom, step)) {
            return Explanation.NONE;
        }
        Optional<Failure> furthest =
                Answerer.failures(trace.at(step), atom).stream().findFirst();
        pending.add(() -> absent(atom, step));
        return new Explanation(
                furthest.flatMap(Failure::rule),
                furthest.map(failure -> trace.spelling().of(failure.failed())).orElse(""));
    }

    /** Follows a fluent that holds back to the move that made it. */
    public void whence(Struct fluent, int step) {
        pending.add(() -> present(fluent, step));
    }

    /** Follows a fluent that does not hold back to the move that lost it. */
    public void whither(Struct fluent, int step) {
        pending.add(() -> missing(fluent, step));
    }

    /** The rules behind all that was asked, the nearest first, as far as the machine's budget goes. */
    public List<Cause> causes(int most) {
        Attempt.run(() -> {
            for (int steps = 0; steps < MAX_STEPS && causes.size() < most && !pending.isEmpty(); steps++) {
                pending.remove().run();
            }
        });
        return causes.values().stream().limit(most).toList();
    }

    private void because(ProofTree proof, int step) {
        if (!(proof.literal() instanceof Literal.Atom literal)) {
            return;
        }
        Struct atom = literal.atom();
        switch (proof.reason()) {
            case NEGATION -> absent(atom, step);
            case STATE -> present((Struct) atom.arg(0), step);
            case MOVE -> given(new Struct(Keywords.LEGAL.name(), atom.args()), step);
            case RULE, FACT -> follow(proof, step);
            default -> {}
        }
    }

    private void follow(ProofTree proof, int step) {
        proof.rule().ifPresent(rule -> add(trace.gives(rule, ((Literal.Atom) proof.literal()).atom(), step)));
        proof.premises().forEach(premise -> pending.add(() -> because(premise, step)));
    }

    private void given(Struct atom, int step) {
        if (asked.add(new Question(atom, step, true))) {
            trace.prove(atom, step).forEach(proof -> follow(proof, step));
        }
    }

    /** The rule that set a fluent, and the one that kept it in the last move. */
    private void present(Struct fluent, int step) {
        int since = step;
        while (since > 0 && trace.states().get(since - 1).contains(fluent)) {
            since--;
        }
        given(Keywords.atom(since == 0 ? Keywords.INIT : Keywords.NEXT, fluent), Math.max(0, since - 1));
        if (since < step) {
            given(Keywords.atom(Keywords.NEXT, fluent), step - 1);
        }
    }

    /** The fluent may have variables. If it never held, the question is why the last move did not make it. */
    private void missing(Term fluent, int step) {
        for (int before = step - 1; before >= 0; before--) {
            for (Struct lost : TermOrder.sorted(trace.states().get(before))) {
                if (Unifier.subsumes(fluent, lost)
                        && !trace.states().get(before + 1).contains(lost)) {
                    int move = before;
                    fail(Keywords.atom(Keywords.NEXT, fluent), move, failure -> trace.loses(failure, lost, move));
                    return;
                }
            }
        }
        if (step > 0) {
            absent(Keywords.atom(Keywords.NEXT, fluent), step - 1);
        }
    }

    private void absent(Struct atom, int step) {
        if (atom.signature().equals(Keywords.TRUE)) {
            missing(atom.arg(0), step);
        } else {
            fail(atom, step, failure -> trace.misses(failure, atom, step));
        }
    }

    /** The atom may have variables. */
    private void fail(Struct atom, int step, Function<Failure, Cause> wording) {
        if (!asked.add(new Question(atom, step, false)) || trace.hasAnswer(atom, step)) {
            return;
        }
        for (Failure failure : Answerer.failures(trace.at(step), atom).stream()
                .limit(RULES_PER_ATOM)
                .toList()) {
            // A keyword of a translation passes on the author's relation of the same name, whose own failure says more.
            if (!(failure.failed() instanceof Literal.Atom inner
                    && !inner.relation().equals(atom.signature())
                    && trace.spelling().of(inner.atom().name()).equals(atom.name()))) {
                add(wording.apply(failure));
            }
            failure.obstacle().ifPresent(proof -> pending.add(() -> because(proof, step)));
            if (failure.failed() instanceof Literal.Atom missing && missing.positive()) {
                pending.add(() -> absent(missing.atom(), step));
            }
            // The conditions before it may have given it the wrong values.
            for (Literal held : failure.held()) {
                if (held instanceof Literal.Atom read
                        && read.positive()
                        && read.relation().equals(Keywords.TRUE)) {
                    pending.add(() ->
                            pending.add(() -> present((Struct) read.atom().arg(0), step)));
                }
            }
        }
    }

    private void add(Cause cause) {
        if (isWanted.test(cause.span())) {
            causes.putIfAbsent(cause.span(), cause);
        }
    }
}
