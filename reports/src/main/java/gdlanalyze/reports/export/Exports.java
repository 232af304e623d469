package gdlanalyze.reports.export;

import gdlanalyze.analyses.decompose.Decomposition;
import gdlanalyze.analyses.derive.DeclarationRules;
import gdlanalyze.analyses.derive.Propositions;
import gdlanalyze.analyses.derive.Standalone;
import gdlanalyze.analyses.derive.Tactics;
import gdlanalyze.analyses.derive.Theory;
import gdlanalyze.analyses.facade.Analysis;
import gdlanalyze.analyses.facade.Section;
import gdlanalyze.analyses.facade.Settings;
import gdlanalyze.analyses.facade.Study;
import gdlanalyze.analyses.machine.Play;
import gdlanalyze.analyses.structure.Structure;
import gdlanalyze.analyses.verify.Claim;
import gdlanalyze.analyses.verify.Property;
import gdlanalyze.analyses.work.Workers;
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
        return kif(new Propositions(game(), study(Section.GROUNDING).ground().orStop()).asGame());
    }

    public String circuit() {
        return Dot.circuit(study(Section.SIMULATION).circuit().orStop(), game().roles());
    }

    /** It is verified, and refused if it is broken by itself. */
    public String subgame(int index, Settings settings) {
        Study study = study(Section.DECOMPOSITION);
        Decomposition found = study.decomposition().orStop();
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
        String text = kif(Standalone.of(game(), study.split().orStop(), index, Budget.unlimited()));
        try (Workers workers = new Workers(1)) {
            Study alone = new Analysis("", text, settings.inDialect(Dialect.KIF), workers, stage -> {})
                    .study(Set.of(Section.PROPERTIES));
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
        Study study = study(Section.STRUCTURE);
        Tactics.Result result = Tactics.unfold(
                study.machine(), steps(study, depth), study.budget().reserve(DERIVING_WORK));
        return "; (" + result.wins() + " ?role ?move): the move forces goal 100 within " + result.steps()
                + " joint moves.\n; (" + result.defends()
                + " ?role ?move): unlike some other move, it lets no other role do so within " + result.steps()
                + " more.\n" + kif(result.rules());
    }

    /** With a depth of 0 it has no tactics. */
    public String compiled(Compiled.Language language, int depth) {
        Study study = study(Section.STRUCTURE);
        return Compiled.write(language, study.circuit().orStop(), game().roles(), depth == 0 ? 0 : steps(study, depth));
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
        Study study = study(Section.SIMULATION);
        GroundGame ground = study.ground().orStop();
        return Tptp.write(Theory.of(
                study.machine(), ground, study.machine().statesOf(after).get(after.length()), atom, holds));
    }

    /** Where the roles take turns in a fixed order, a role's own moves are one round apart. */
    private static int steps(Study study, int depth) {
        int round = depth == 1
                ? 1
                : study.structure()
                        .dynamics()
                        .result()
                        .flatMap(Structure.Dynamics::turns)
                        .filter(Structure.Turns::fixed)
                        .map(turns -> turns.markers().size())
                        .orElse(1);
        return (int) Math.min(Integer.MAX_VALUE, (depth - 1L) * round + 1);
    }

    private List<SourceRule> declarationRules() {
        Study study = study(Section.TYPES);
        return DeclarationRules.of(
                game(), study.types().result(), study.budget().reserve(DERIVING_WORK));
    }

    private String kif(List<SourceRule> rules) {
        return RuleText.kif(rules, game().sheet());
    }

    private Study study(Section section) {
        return analysis.study(Set.of(section));
    }
}
