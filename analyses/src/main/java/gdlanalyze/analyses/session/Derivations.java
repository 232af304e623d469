package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.SafetyProblem;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.infer.decompose.Decomposition;
import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Budgets.Reserve;
import gdlanalyze.analyses.model.work.Budgets.Stage;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.analyses.transform.derive.DeclarationRules;
import gdlanalyze.analyses.transform.derive.Propositions;
import gdlanalyze.analyses.transform.derive.Standalone;
import gdlanalyze.analyses.transform.derive.StarterClaims;
import gdlanalyze.analyses.transform.derive.Tactics;
import gdlanalyze.analyses.transform.derive.Theory;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.spec.Spec;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Rules and problems that are derived from a valid game, for export. Each method throws a {@link Refusal} if its result
 * makes no sense for this game, and {@link LimitReached} if it is too costly.
 */
public record Derivations(Analysis analysis) {
    public Game game() {
        return analysis.loaded().game().orElseThrow();
    }

    /** The inferred {@code base} and {@code input}. */
    public List<SourceRule> declarations() {
        AnalysisSession session = session(Section.TYPES);
        return DeclarationRules.of(game(), session.types().result(), session.budget(Reserve.DERIVING));
    }

    public List<SourceRule> ground() {
        return new Propositions(game(), session(Section.GROUNDING).ground().orStop()).asGame();
    }

    /** A spec with those claims about the game's structure that get no finding and are proved, as they are written there. */
    public String starterSpec() {
        AnalysisSession session = session(Section.STRUCTURE);
        List<StarterClaims.Draft> drafts = StarterClaims.of(
                        game(),
                        session.structure().dynamics().orStop(),
                        session.types().orStop(),
                        session.ground().orStop())
                .stream()
                .filter(draft -> new SpecAnalysis(analysis, analysis.reader().spec(draft.text()), analysis.clock())
                        .check("", false, false)
                        .findings()
                        .isEmpty())
                .toList();
        Spec all = analysis.reader()
                .spec(drafts.stream().map(StarterClaims.Draft::text).collect(Collectors.joining()));
        Set<String> proved = new SpecAnalysis(analysis, all, analysis.clock())
                .check("", true, true).report().claims().stream()
                        .filter(claim -> claim.verdict() instanceof Verdict.Decided decided && decided.holds())
                        .map(SpecReport.Result::name)
                        .collect(Collectors.toSet());
        refuseIf(proved.isEmpty(), "nothing about its boards, turns, counters, latches or scores was proved");
        return game().sheet().dialect().commentMark()
                + " Each of these claims was proved when gdl-analyze wrote it. Keep those that you mean, and add your own.\n"
                + drafts.stream()
                        .filter(draft -> proved.contains(draft.name()))
                        .map(draft -> "\n" + draft.text())
                        .collect(Collectors.joining());
    }

    public Circuit circuit() {
        return session(Section.GROUNDING).circuit().orStop();
    }

    /** It is verified, and refused if it is broken by itself. */
    public List<SourceRule> subgame(int index) {
        AnalysisSession session = session(Section.DECOMPOSITION);
        Decomposition found = session.decomposition().orStop();
        refuseIf(found.kind() == Decomposition.Kind.NONE, "the game does not split");
        refuseIf(
                index < 0 || index >= found.subgames().size(),
                "--index must be from 0 to " + (found.subgames().size() - 1));
        refuseIf(
                !found.subgames().get(index).relevant(),
                "this sub-game matters to no goal and not to the ending, so it is no game by itself");
        List<SourceRule> rules = Standalone.of(game(), session.split().orStop(), index, Budget.unlimited());
        AnalysisSession alone = analysis.session(Loaded.of(rules).game().orElseThrow(), Set.of(Section.TYPES));
        String dependent = "this sub-game cannot stand alone: without the others, ";
        refuseIf(isViolated(Property.TERMINATION, alone), dependent + "it need not end");
        refuseIf(isViolated(Property.GOALS, alone), dependent + "it can end without one goal for each role");
        refuseIf(
                alone.types()
                        .result()
                        .filter(types -> types.moves().stream()
                                .flatMap(List::stream)
                                .noneMatch(move -> found.subgames().get(index).moves().stream()
                                        .anyMatch(own -> Unifier.mayOverlap(own, move))))
                        .isPresent(),
                dependent + "none of its moves is ever legal");
        return rules;
    }

    public Tactics.Result tactics(int depth) {
        AnalysisSession session = session(Section.STRUCTURE);
        int steps = steps(session, depth);
        return Tactics.unfold(session.machine(), steps, session.budget(Reserve.DERIVING));
    }

    /** The joint moves within which a role makes so many of its own. */
    public int steps(int depth) {
        return steps(session(Section.STRUCTURE), depth);
    }

    /**
     * The state after a play, with an atom or {@code (not atom)} to prove.
     *
     * @throws IllegalArgumentException if the atom depends on the moves
     */
    public Theory theory(Play after, Struct asked) {
        boolean holds = !asked.signature().equals(new Signature("not", 1));
        Struct atom = holds ? asked : (Struct) asked.arg(0);
        if (game().graph().above(List.of(Keywords.DOES)).contains(atom.signature())) {
            throw new IllegalArgumentException("'" + atom.name() + "' depends on the moves, and only a state is given");
        }
        AnalysisSession session = session(Section.GROUNDING);
        GroundGame ground = session.ground().orStop();
        return Theory.of(
                session.machine(), ground, session.machine().statesOf(after).get(after.length()), atom, holds);
    }

    public SafetyProblem safetyProblem(Property property) {
        AnalysisSession session = session(Section.GROUNDING);
        return SafetyProblem.of(
                game(),
                Signals.of(session.circuit().orStop(), session.machine()),
                property,
                session.budget(Stage.EVALUATION));
    }

    /** Where the roles take turns in a fixed order, a role's own moves are one round apart. */
    private static int steps(AnalysisSession session, int depth) {
        int round = depth == 1
                ? 1
                : session.structure()
                        .dynamics()
                        .result()
                        .flatMap(Structure.Dynamics::turns)
                        .filter(Structure.Turns::fixed)
                        .map(turns -> turns.markers().size())
                        .orElse(1);
        return (int) Math.min(Integer.MAX_VALUE, (depth - 1L) * round + 1);
    }

    private static boolean isViolated(Property property, AnalysisSession session) {
        return session.verification().verdicts().stream()
                .anyMatch(claim -> claim.property() == property
                        && claim.verdict() instanceof Verdict.Decided decided
                        && !decided.holds());
    }

    private static void refuseIf(boolean condition, String reason) {
        if (condition) {
            throw new Refusal(reason);
        }
    }

    private AnalysisSession session(Section section) {
        return analysis.session(Set.of(section));
    }
}
