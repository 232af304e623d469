package gdlanalyze.analyses.infer.query;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.topdown.Prover;
import java.util.List;
import java.util.Set;

/** A play on the rules of one game, with proofs in each of its states. A step is the number of moves that led to a state. */
record Trace(RuleMachine machine, Play play, List<Set<Struct>> states) {
    Trace(RuleMachine machine, Play play) {
        this(machine, play, machine.statesOf(play));
    }

    /** It is of use only until another step is asked about. */
    ProofTrees at(int step) {
        return new ProofTrees(prover(step), machine.game().graph());
    }

    boolean holds(Struct atom, int step) {
        return prover(step).holds(atom);
    }

    boolean hasAnswer(Struct atom, int step) {
        return !prover(step).answers(atom).isEmpty();
    }

    /** Why a ground atom holds. One that the translation of an {@code or} made up has a proof for each condition of its branch. */
    List<ProofTree> prove(Struct atom, int step) {
        return at(step).prove(List.of(new Literal.Atom(atom, true, Span.START)));
    }

    Spelling spelling() {
        return machine.game().sheet().spelling();
    }

    Cause gives(Span rule, Struct atom, int step) {
        return new Cause(rule, "gives " + describe(atom, step));
    }

    Cause misses(Failure failure, Struct atom, int step) {
        return new Cause(
                failure.rule().orElseThrow(),
                "does not give " + describe(atom, step) + ": " + spelling().of(failure.failed()) + " fails");
    }

    Cause loses(Failure failure, Struct fluent, int step) {
        return new Cause(
                failure.rule().orElseThrow(),
                spelling().of(fluent) + " vanishes in move " + (step + 1) + ", where this rule fails at "
                        + spelling().of(failure.failed()));
    }

    private String describe(Struct atom, int step) {
        if (atom.signature().equals(Keywords.INIT)) {
            return spelling().of(atom.arg(0)) + " at the start";
        }
        boolean isNext = atom.signature().equals(Keywords.NEXT);
        boolean ofMove = isNext
                || machine.game().graph().below(List.of(atom.signature())).contains(Keywords.DOES);
        return spelling().of(isNext ? atom.arg(0) : atom)
                + (ofMove
                        ? " in move " + (step + 1)
                        : step < play.length() && machine.game().isDynamic(atom.signature())
                                ? " before move " + (step + 1)
                                : "");
    }

    private Prover prover(int step) {
        return machine.in(states.get(step), step < play.length() ? play.moves().get(step) : List.of());
    }
}
