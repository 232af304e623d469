package gdlanalyze.analyses.lint.engine;

import gdlanalyze.analyses.lint.LintRule;
import gdlanalyze.analyses.lint.rules.dead.DeadRule;
import gdlanalyze.analyses.lint.rules.dead.FluentNeverTrue;
import gdlanalyze.analyses.lint.rules.dead.MoveNeverLegal;
import gdlanalyze.analyses.lint.rules.dead.UnreachableGoal;
import gdlanalyze.analyses.lint.rules.dead.UnreadFluent;
import gdlanalyze.analyses.lint.rules.dead.UnusedRelation;
import gdlanalyze.analyses.lint.rules.frames.FleetingFluent;
import gdlanalyze.analyses.lint.rules.frames.SpreadingFluent;
import gdlanalyze.analyses.lint.rules.frames.VanishingFluent;
import gdlanalyze.analyses.lint.rules.play.BrokenClaim;
import gdlanalyze.analyses.lint.rules.play.Deadlock;
import gdlanalyze.analyses.lint.rules.play.EndlessPlay;
import gdlanalyze.analyses.lint.rules.play.GoalAmbiguous;
import gdlanalyze.analyses.lint.rules.play.GoalMissing;
import gdlanalyze.analyses.lint.rules.play.GoalRange;
import gdlanalyze.analyses.lint.rules.play.SharedControl;
import gdlanalyze.analyses.lint.rules.play.UndeclaredFluent;
import gdlanalyze.analyses.lint.rules.play.UndeclaredMove;
import gdlanalyze.analyses.lint.rules.play.UnknowableMove;
import gdlanalyze.analyses.lint.rules.play.Unwinnable;
import gdlanalyze.analyses.lint.rules.portability.ArityMismatch;
import gdlanalyze.analyses.lint.rules.portability.CaseMismatch;
import gdlanalyze.analyses.lint.rules.portability.FluentRelationClash;
import gdlanalyze.analyses.lint.rules.portability.LiteralOrder;
import gdlanalyze.analyses.lint.rules.portability.NonstandardSyntax;
import gdlanalyze.analyses.lint.rules.siblings.OddSibling;
import gdlanalyze.analyses.lint.rules.siblings.TableGap;
import gdlanalyze.analyses.lint.rules.slips.AmbiguousCell;
import gdlanalyze.analyses.lint.rules.slips.CounterOverflow;
import gdlanalyze.analyses.lint.rules.slips.DuplicateLiteral;
import gdlanalyze.analyses.lint.rules.slips.DuplicateRule;
import gdlanalyze.analyses.lint.rules.slips.FluentRelationMixup;
import gdlanalyze.analyses.lint.rules.slips.ImpossibleConstant;
import gdlanalyze.analyses.lint.rules.slips.MissingQuestionMark;
import gdlanalyze.analyses.lint.rules.slips.RoleAsymmetry;
import gdlanalyze.analyses.lint.rules.slips.SingletonVariable;
import gdlanalyze.analyses.lint.rules.slips.SortMismatch;
import gdlanalyze.analyses.lint.rules.slips.UndefinedRelation;
import gdlanalyze.datalog.gdl.Check;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The list of lint rules. */
public final class LintRules {
    // Within a stage, those that name a cause come before those that would report what follows from it.
    private static final List<LintRule> ALL = List.of(
            new CaseMismatch(),
            new FluentRelationClash(),
            new ArityMismatch(),
            new NonstandardSyntax(),
            new LiteralOrder(),
            new DuplicateLiteral(),
            new DuplicateRule(),
            new FluentRelationMixup(),
            new UndefinedRelation(),
            new MissingQuestionMark(),
            new SingletonVariable(),
            new ImpossibleConstant(),
            new SortMismatch(),
            new FluentNeverTrue(),
            new MoveNeverLegal(),
            new RoleAsymmetry(),
            new OddSibling(),
            new TableGap(),
            new UnusedRelation(),
            new UnreadFluent(),
            new Deadlock(),
            new EndlessPlay(),
            new GoalMissing(),
            new GoalAmbiguous(),
            new GoalRange(),
            new UndeclaredFluent(),
            new UndeclaredMove(),
            new Unwinnable(),
            new BrokenClaim(),
            new AmbiguousCell(),
            new CounterOverflow(),
            new VanishingFluent(),
            new SpreadingFluent(),
            new FleetingFluent(),
            new UnknowableMove(),
            new SharedControl(),
            new DeadRule(),
            new UnreachableGoal());
    private static final List<Check> NAMES = Stream.of(
                    Check.VALIDITY.stream(), ALL.stream().map(LintRule::rule), Stream.of(Suppressions.RULE))
            .flatMap(names -> names)
            .distinct()
            .sorted()
            .toList();

    private LintRules() {}

    /** Every name that a finding can have, by group. */
    public static List<Check> names() {
        return NAMES;
    }

    public static Optional<Check> named(String id) {
        return NAMES.stream().filter(name -> name.id().equals(id)).findFirst();
    }

    static <T extends LintRule> List<T> of(Class<T> stage) {
        return ALL.stream().filter(stage::isInstance).map(stage::cast).toList();
    }
}
