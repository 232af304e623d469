package gdlanalyze.analyses.infer.structure;

import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import java.util.List;
import java.util.stream.Stream;

/**
 * The smallest known class of games that a game is in.
 *
 * @param propositional no rule has a variable
 * @param monotone no fact is ever removed, which was proved
 * @param bounded terms cannot grow from one state to the next, which was proved
 */
public record Fragment(boolean propositional, boolean monotone, boolean bounded) {
    static Fragment of(Game game, boolean keepsEveryFluent, Budget budget) {
        boolean propositional = game.program().stream()
                .allMatch(
                        rule -> rule.head().isGround() && rule.boundVariables().isEmpty());
        boolean bounded = propositional
                || Attempt.of(() -> Inference.of(game.program(), budget)
                                .atoms()
                                .argument(Keywords.TRUE, 0)
                                .isFinite())
                        .result()
                        .orElse(false);
        return new Fragment(propositional, keepsEveryFluent || hasFrameForAll(game), bounded);
    }

    /** Whether each fluent that a rule gives is carried over by a rule with no other condition. */
    private static boolean hasFrameForAll(Game game) {
        List<Term> kept = game.graph().rulesOf(Keywords.NEXT).stream()
                .filter(rule -> rule.body().size() == 1
                        && rule.body().get(0) instanceof Literal.Atom atom
                        && atom.positive()
                        && atom.atom()
                                .equals(new Struct(
                                        Keywords.TRUE.name(), rule.head().args())))
                .map(rule -> rule.head().arg(0))
                .toList();
        return Stream.of(Keywords.INIT, Keywords.NEXT)
                .flatMap(keyword -> game.graph().rulesOf(keyword).stream())
                .allMatch(rule -> kept.stream()
                        .anyMatch(frame -> Unifier.subsumes(frame, rule.head().arg(0))));
    }

    public String name() {
        return propositional
                ? monotone ? "propositional and monotone" : "propositional"
                : !bounded ? "general" : monotone ? "monotone" : "bounded";
    }

    /** How hard it is to decide, for games of this class, whether a state can be reached. */
    public String reachability() {
        return propositional
                ? monotone ? "NP-complete" : "PSPACE-complete"
                : !bounded ? "undecidable" : monotone ? "NEXPTIME-complete" : "EXPSPACE-complete";
    }
}
