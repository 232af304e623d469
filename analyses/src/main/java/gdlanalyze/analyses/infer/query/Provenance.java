package gdlanalyze.analyses.infer.query;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Why an atom holds at the end of a play, or does not: the rules that took part, back to the moves that set its fluents. */
public final class Provenance {
    private static final int MAX_CAUSES = 5;
    private static final int MAX_STEPS = 200;
    private static final int RULES_PER_ATOM = 2;

    private final Trace trace;
    private final Predicate<Span> isWanted;
    private final Map<Span, Cause> causes = new LinkedHashMap<>();
    // Breadth first, so that the nearest rules come first.
    private final Deque<Runnable> pending = new ArrayDeque<>();

    /**
     * What was found.
     *
     * @param rule the atom's own rule that fired, or that got furthest
     * @param detail the values of that rule's variables, or the condition at which it fails; it may be empty
     */
    public record Explanation(Optional<Span> rule, String detail, List<Cause> causes) {
        public static final Explanation NONE = new Explanation(Optional.empty(), "", List.of());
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
                proofs.prove(instance.body()).forEach(proof -> pending.add(() -> because(proof, step)));
                Spelling spelling = trace.spelling();
                return new Explanation(
                        Optional.of(rule.origin()),
                        values.keySet().stream()
                                .filter(variable -> !spelling.of(variable).startsWith("_"))
                                .map(variable -> spelling.of(variable) + " = "
                                        + spelling.of(values.getOrDefault(variable, variable)))
                                .collect(Collectors.joining(", ")),
                        walk());
            }
        }
        return Explanation.NONE;
    }

    /** For an atom that does not hold there. */
    public Explanation whyNot(Struct atom, int step) {
        Optional<Failure> furthest =
                Answerer.failures(trace.at(step), atom).stream().findFirst();
        absent(atom, step);
        return new Explanation(
                furthest.flatMap(Failure::rule),
                furthest.map(failure -> trace.spelling().of(failure.failed())).orElse(""),
                walk());
    }

    private List<Cause> walk() {
        for (int steps = 0; steps < MAX_STEPS && causes.size() < MAX_CAUSES && !pending.isEmpty(); steps++) {
            pending.remove().run();
        }
        return causes.values().stream().limit(MAX_CAUSES).toList();
    }

    private void because(ProofTree proof, int step) {
        if (!(proof.literal() instanceof Literal.Atom literal)) {
            return;
        }
        Struct atom = literal.atom();
        if (proof.reason() == ProofTree.Reason.NEGATION) {
            absent(atom, step);
        } else if (proof.reason() == ProofTree.Reason.STATE) {
            present((Struct) atom.arg(0), step);
        } else if (proof.reason() == ProofTree.Reason.MOVE) {
            trace.prove(new Struct(Keywords.LEGAL.name(), atom.args()), step)
                    .forEach(legal -> legal.rule()
                            .ifPresent(rule -> add(trace.gives(rule, ((Literal.Atom) legal.literal()).atom(), step))));
        } else if (proof.reason() == ProofTree.Reason.RULE
                && trace.machine().game().isDynamic(atom.signature())) {
            add(trace.gives(proof.rule().orElseThrow(), atom, step));
            proof.premises().forEach(premise -> pending.add(() -> because(premise, step)));
        }
    }

    /** The rule that set a fluent, and the one that kept it in the last move. */
    private void present(Struct fluent, int step) {
        int since = step;
        while (since > 0 && trace.states().get(since - 1).contains(fluent)) {
            since--;
        }
        Struct next = Keywords.atom(Keywords.NEXT, fluent);
        IntStream.of(since - 1, step - 1)
                .filter(before -> before >= 0)
                .distinct()
                .forEach(before -> trace.prove(next, before)
                        .forEach(proof -> proof.rule().ifPresent(rule -> add(trace.gives(rule, next, before)))));
    }

    /** The atom may have variables. A missing fluent is traced to the move that lost it, if there is one. */
    private void absent(Struct atom, int step) {
        if (atom.signature().equals(Keywords.TRUE)) {
            IntStream.iterate(step - 1, before -> before >= 0, before -> before - 1)
                    .boxed()
                    .flatMap(before -> TermOrder.sorted(trace.states().get(before)).stream()
                            .filter(fluent -> Unifier.subsumes(atom.arg(0), fluent))
                            .<Runnable>map(fluent -> () -> absent(Keywords.atom(Keywords.NEXT, fluent), before)))
                    .findFirst()
                    .ifPresent(Runnable::run);
            return;
        }
        for (Failure failure : Answerer.failures(trace.at(step), atom).stream()
                .limit(RULES_PER_ATOM)
                .toList()) {
            add(trace.misses(failure, atom, step));
            failure.obstacle().ifPresent(proof -> pending.add(() -> because(proof, step)));
            if (failure.failed() instanceof Literal.Atom missing
                    && missing.positive()
                    && !isWanted.test(failure.rule().orElseThrow())) {
                pending.add(() -> absent(missing.atom(), step));
            }
        }
    }

    private void add(Cause cause) {
        if (isWanted.test(cause.span())) {
            causes.putIfAbsent(cause.span(), cause);
        }
    }
}
