package gdlanalyze.analyses.lint.engine;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.lint.rules.dead.DeadRule;
import gdlanalyze.analyses.lint.rules.dead.FluentNeverTrue;
import gdlanalyze.analyses.lint.rules.dead.MoveNeverLegal;
import gdlanalyze.analyses.lint.rules.dead.UnreachableGoal;
import gdlanalyze.analyses.lint.rules.dead.UnreadFluent;
import gdlanalyze.analyses.lint.rules.dead.UnusedRelation;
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
import gdlanalyze.analyses.lint.rules.portability.LiteralOrder;
import gdlanalyze.analyses.lint.rules.portability.NonstandardSyntax;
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
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the lint rules. Those that name a cause come before those that would report what follows from it. */
public final class Linter {
    private static final long TEXT_WORK = 3_000_000_000L;

    private static final List<Check> TEXT_RULES = Stream.concat(
                    EnumSet.range(Check.CASE_MISMATCH, Check.ROLE_ASYMMETRY).stream(),
                    Stream.of(Check.UNUSED_RELATION, Check.UNREAD_FLUENT))
            .toList();

    private final Set<Check> unfinished = EnumSet.noneOf(Check.class);
    private final Budget clock;
    private final Loaded loaded;
    private final String source;
    private final Lazy<LintContext> context;
    private final List<Finding> findings = new ArrayList<>();
    private final Set<Check> complete = EnumSet.noneOf(Check.class);

    /** A time limit, if there is one, also stops the checks of the text. */
    public Linter(Loaded loaded, String source, Optional<Budget> clock) {
        this.loaded = loaded;
        this.clock = clock.orElseGet(Budget::unlimited);
        this.source = source;
        this.context = new Lazy<>(() -> new LintContext(loaded, source, this.clock.reserve(TEXT_WORK)));
        loaded.problems().forEach(problem -> findings.add(Finding.of(problem)));
    }

    /** Applies the rules that need only the text. With rules missing, they would report what is not the author's mistake. */
    public Linter checkText() {
        Attempt.run(this::applyTextRules).ifPresent(limit -> {
            add(Check.LIMIT_EXCEEDED.warning(Span.START, "the checks of the text stopped because " + limit));
            unfinished.addAll(TEXT_RULES);
        });
        return this;
    }

    private void applyTextRules() {
        if (loaded.isWhole()) {
            Stream.of(
                            new CaseMismatch(),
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
                            new UnusedRelation(),
                            new UnreadFluent())
                    .forEach(rule -> {
                        clock.requireTime();
                        rule.check(context.get(), findings::add);
                    });
            complete.addAll(EnumSet.range(Check.SYNTAX_ERROR, Check.LIMIT_EXCEEDED));
            complete.addAll(TEXT_RULES);
            if (loaded.program().isPresent() && context.get().domains().isEmpty()) {
                unfinished.addAll(List.of(Check.IMPOSSIBLE_CONSTANT, Check.SORT_MISMATCH));
            }
        }
    }

    /** Reports each property that verification found violated. */
    public Linter checkProperties(PlayContext played) {
        return run(
                played,
                List.of(
                        new Deadlock(),
                        new EndlessPlay(),
                        new GoalMissing(),
                        new GoalAmbiguous(),
                        new GoalRange(),
                        new UndeclaredFluent(),
                        new UndeclaredMove(),
                        new Unwinnable()));
    }

    /** Applies the other rules that need play. */
    public Linter checkPlay(PlayContext played) {
        complete.addAll(EnumSet.allOf(Check.class));
        return run(played, playRules());
    }

    /** Notes that the rules of {@link #checkPlay} were wanted, but could not be applied. */
    public void skipPlay() {
        playRules().stream().map(PlayRule::rule).forEach(unfinished::add);
    }

    /** The rules that may have missed a finding, because of a limit. */
    public List<Check> unfinished() {
        return List.copyOf(unfinished);
    }

    private static List<PlayRule> playRules() {
        return List.of(
                new FluentNeverTrue(),
                new MoveNeverLegal(),
                new AmbiguousCell(),
                new CounterOverflow(),
                new UnknowableMove(),
                new SharedControl(),
                new DeadRule(),
                new UnreachableGoal());
    }

    public Linter add(Diagnostic diagnostic) {
        findings.add(Finding.of(diagnostic));
        return this;
    }

    /** The findings that no comment suppresses, in the order of the file. */
    public List<Finding> findings() {
        Set<Diagnostic> seen = new HashSet<>();
        List<Finding> kept = new ArrayList<>(findings);
        // A rule of an infix dialect can become several, each with the same fault.
        kept.removeIf(finding -> loaded.sheet().dialect() != Dialect.KIF && !seen.add(finding.diagnostic()));
        if (source.contains(Suppressions.MARK) && loaded.isWhole()) {
            complete.removeAll(unfinished);
            new Suppressions(loaded.sheet(), new SourceText(source)).apply(kept, complete);
        }
        kept.sort(Finding.ORDER);
        return List.copyOf(kept);
    }

    private Linter run(PlayContext played, List<PlayRule> rules) {
        for (PlayRule rule : rules) {
            Attempt.run(() -> {
                        context.get().charge(clock.reserve(TEXT_WORK / 10));
                        rule.check(context.get(), played, findings::add);
                    })
                    .ifPresent(limit -> played.leaveUnfinished(rule));
        }
        unfinished.addAll(played.unfinished());

        return this;
    }
}
