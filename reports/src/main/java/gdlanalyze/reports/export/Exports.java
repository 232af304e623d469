package gdlanalyze.reports.export;

import gdlanalyze.analyses.check.Claim;
import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.infer.decompose.Decomposition;
import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.AnalysisSession;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.analyses.transform.derive.DeclarationRules;
import gdlanalyze.analyses.transform.derive.Propositions;
import gdlanalyze.analyses.transform.derive.Standalone;
import gdlanalyze.analyses.transform.derive.Tactics;
import gdlanalyze.analyses.transform.derive.Theory;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.read.Sheets;
import gdlanalyze.datalog.gdl.read.Wrappers;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import java.util.List;
import java.util.Set;

/** The exports of a valid game that need an analysis first. Each throws {@link LimitReached}, with the reason, if it cannot be made. */
public final class Exports {
    private static final long DERIVING_WORK = 1_000_000_000;

    private final Analysis analysis;
    private final String source;

    public Exports(Analysis analysis, String source) {
        this.analysis = analysis;
        this.source = source;
    }

    public Game game() {
        return analysis.loaded().game().orElseThrow();
    }

    public String declarations() {
        return kif(declarationRules());
    }

    /** The game in prefix form with inferred declarations. A file in that form keeps its text, unless it is wrapped in something. */
    public String withDeclarations() {
        List<SourceRule> declarations = declarationRules();
        if (game().sheet().dialect() == Dialect.KIF && !Sheets.isPage(source) && DeclarationRules.areSeparate(game())) {
            String text = RuleText.withDeclarations(source, game().sheet(), declarations)
                    .replace("\uFEFF", "");
            if (Wrappers.unfence(text).equals(text) && Loaded.from(text).game().isPresent()) {
                return text;
            }
        }
        return kif(DeclarationRules.replacing(game(), declarations));
    }

    public String ground() {
        return kif(new Propositions(game(), session(Section.GROUNDING).ground().orStop()).asGame());
    }

    public String circuit() {
        return Dot.circuit(session(Section.SIMULATION).circuit().orStop(), game().roles());
    }

    /** It is verified, and refused if it is broken by itself. */
    public String subgame(int index, Settings settings) {
        AnalysisSession session = session(Section.DECOMPOSITION);
        Decomposition found = session.decomposition().orStop();
        if (found.kind() == Decomposition.Kind.NONE) {
            throw new LimitReached("the game does not split");
        }
        if (index < 0 || index >= found.subgames().size()) {
            throw new LimitReached(
                    "--index must be from 0 to " + (found.subgames().size() - 1));
        }
        if (!found.subgames().get(index).relevant()) {
            throw new LimitReached(
                    "this sub-game matters to no goal and not to the ending, so it is no game by itself");
        }
        String text = kif(Standalone.of(game(), session.split().orStop(), index, Budget.unlimited()));
        try (Workers workers = new Workers(1)) {
            AnalysisSession alone = new Analysis("", text, settings.inDialect(Dialect.KIF), workers, stage -> {})
                    .session(Set.of(Section.PROPERTIES));
            for (Claim claim : alone.verification().claims()) {
                if (Set.of(Property.TERMINATION, Property.GOALS).contains(claim.property())
                        && claim.verdict() instanceof Claim.Decided decided
                        && !decided.holds()) {
                    throw new LimitReached("this sub-game cannot stand alone: without the others, "
                            + (claim.property() == Property.GOALS
                                    ? "it can end without one goal for each role"
                                    : "it need not end"));
                }
            }
            if (alone.types()
                    .result()
                    .filter(types -> types.moves().stream()
                            .flatMap(List::stream)
                            .noneMatch(move -> found.subgames().get(index).moves().stream()
                                    .anyMatch(own -> Unifier.mayOverlap(own, move))))
                    .isPresent()) {
                throw new LimitReached(
                        "this sub-game cannot stand alone: without the others, none of its moves is ever legal");
            }
        }
        return text;
    }

    public String tactics(int depth) {
        AnalysisSession session = session(Section.STRUCTURE);
        Tactics.Result result = Tactics.unfold(
                session.machine(), steps(session, depth), session.budget().reserve(DERIVING_WORK));
        return "; (" + result.wins() + " ?role ?move): the move forces goal 100 within " + result.steps()
                + " joint moves.\n; (" + result.defends()
                + " ?role ?move): unlike some other move, it lets no other role do so within " + result.steps()
                + " more.\n" + kif(result.rules());
    }

    /** With a depth of 0 it has no tactics. */
    public String compiled(Compiled.Language language, int depth) {
        AnalysisSession session = session(Section.STRUCTURE);
        return Compiled.write(
                language, session.circuit().orStop(), game().roles(), depth == 0 ? 0 : steps(session, depth));
    }

    /**
     * The state after a play, with an atom or {@code (not atom)} to prove.
     *
     * @throws IllegalArgumentException if the atom depends on the moves
     */
    public String theory(Play after, Struct asked) {
        boolean holds = !asked.signature().equals(new Signature("not", 1));
        Struct atom = holds ? asked : (Struct) asked.arg(0);
        if (game().graph().above(List.of(Keywords.DOES)).contains(atom.signature())) {
            throw new IllegalArgumentException("'" + atom.name() + "' depends on the moves, and only a state is given");
        }
        AnalysisSession session = session(Section.SIMULATION);
        GroundGame ground = session.ground().orStop();
        return Tptp.write(Theory.of(
                session.machine(), ground, session.machine().statesOf(after).get(after.length()), atom, holds));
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

    private List<SourceRule> declarationRules() {
        AnalysisSession session = session(Section.TYPES);
        return DeclarationRules.of(
                game(), session.types().result(), session.budget().reserve(DERIVING_WORK));
    }

    private String kif(List<SourceRule> rules) {
        return RuleText.kif(rules, game().sheet());
    }

    private AnalysisSession session(Section section) {
        return analysis.session(Set.of(section));
    }
}
