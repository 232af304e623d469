package gdlanalyze.analyses.model.machine;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.epilog.Interpreter;
import gdlanalyze.datalog.gdl.epilog.Library;
import gdlanalyze.datalog.gdl.epilog.Stuck;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes a play on the author's own Epilog rules, and compares each state with that of the translation to GDL. */
final class EpilogReplay {
    private final RuleMachine translation;
    private final Interpreter interpreter;
    private final List<Struct> roles;

    EpilogReplay(RuleMachine translation, Budget budget) {
        this.translation = translation;
        this.interpreter = new Interpreter(translation.game().sheet(), budget);
        this.roles = translation.game().roles();
    }

    /**
     * The scores in the last state, which are the first of each role's goals.
     *
     * @throws Stuck if the two differ in a state, an ending, a legal move or a final goal
     */
    List<Struct> confirm(Play play, List<Set<Struct>> states) {
        List<Struct> state = interpreter.initialState();
        for (int step = 0; ; step++) {
            Set<Struct> translated = states.get(step);
            expect(Set.copyOf(state).equals(translated), "the state", step);
            boolean terminal = interpreter.isTerminal(state);
            expect(terminal == translation.isTerminal(translated), "whether the game is over", step);
            int mover = terminal ? -1 : mover(state);
            if (mover >= 0) {
                expect(
                        sameTerms(interpreter.legalActions(state), translation.legalMoves(translated, mover)),
                        "the legal moves",
                        step);
            }
            if (step == play.length()) {
                return scores(state, translated, step);
            }
            state = mover < 0
                    ? state
                    : interpreter.next(state, play.moves().get(step).get(mover));
        }
    }

    /** Checks what the translation says of an atom. A spec reads the scores, the joint move and the next state as further facts. */
    void confirm(Struct atom, boolean holds, Set<Struct> state, List<Struct> joint) {
        if (translation.game().sheet().rules().stream()
                .noneMatch(rule -> rule.head().equals(atom) && isPrefix(rule))) {
            List<Struct> facts = new ArrayList<>(TermOrder.sorted(state));
            for (Struct role : roles) {
                interpreter
                        .goals(TermOrder.sorted(state), role)
                        .forEach(score -> facts.add(Struct.of(Library.factName(Keywords.GOAL), role, score)));
            }
            if (!joint.isEmpty()) {
                IntStream.range(0, roles.size())
                        .forEach(role -> facts.add(
                                Struct.of(Library.factName(Keywords.DOES), roles.get(role), joint.get(role))));
                translation
                        .next(state, joint)
                        .forEach(fluent -> facts.add(Struct.of(Library.factName(Keywords.NEXT), fluent)));
            }
            if (interpreter.holds(facts, atom) != holds) {
                throw new Stuck("the Epilog rules and their translation to GDL differ on '"
                        + translation.game().sheet().spell(atom.name()) + "'");
            }
        }
    }

    /** A goal in prefix form is about the translation, so Epilog has nothing to say of it. */
    private boolean isPrefix(SourceRule rule) {
        return translation.game().sheet().forms().stream()
                .anyMatch(form -> form.span().equals(rule.span()) && form.name().equals("<="));
    }

    private int mover(List<Struct> state) {
        List<Struct> inControl =
                interpreter.inControl(state).stream().filter(roles::contains).toList();
        int mover = inControl.stream().mapToInt(roles::indexOf).min().orElse(-1);
        if (mover >= 0 && !inControl.get(0).equals(roles.get(mover))) {
            RuleSheet sheet = translation.game().sheet();
            throw new Stuck(sheet.spell(inControl.get(0)) + " and " + sheet.spell(roles.get(mover))
                    + " can both be in control, and it is not the first role of the file that Epilog then lets move");
        }
        return mover;
    }

    private List<Struct> scores(List<Struct> state, Set<Struct> translated, int step) {
        List<Struct> scores = new ArrayList<>();
        for (int role = 0; role < roles.size(); role++) {
            List<Struct> goals = interpreter.goals(state, roles.get(role));
            expect(sameTerms(goals, translation.goals(translated, role)), "the goals", step);
            scores.add(goals.get(0));
        }
        return scores;
    }

    private static boolean sameTerms(List<Struct> one, List<Struct> other) {
        return Set.copyOf(one).equals(Set.copyOf(other));
    }

    private void expect(boolean agree, String what, int step) {
        if (!agree) {
            boolean tables = translation.game().sheet().overflow().isPresent();
            throw new Stuck("the Epilog rules and their translation to GDL differ in " + what
                    + (step == 0 ? " at the start" : " after move " + step)
                    + (tables
                            ? ", as they do where a number is outside the tables of arithmetic"
                            : ", which is a bug in gdl-analyze"));
        }
    }
}
