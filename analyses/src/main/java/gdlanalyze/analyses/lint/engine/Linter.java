package gdlanalyze.analyses.lint.engine;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.LintRule;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.analyses.lint.VerdictRule;
import gdlanalyze.analyses.lint.rules.play.BrokenClaim;
import gdlanalyze.analyses.lint.rules.play.Unwinnable;
import gdlanalyze.analyses.lint.rules.slips.ImpossibleConstant;
import gdlanalyze.analyses.lint.rules.slips.RoleAsymmetry;
import gdlanalyze.analyses.model.work.Budgets.Reserve;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.spec.Spec;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Runs the {@link LintRules} on one game, stage by stage, and applies the comments that suppress findings. */
public final class Linter {

    private final Set<Check> unfinished = new TreeSet<>();
    private final Budget clock;
    private final Loaded loaded;
    private final String source;
    private final Lazy<LintContext> context;
    private final List<Finding> findings = new ArrayList<>();
    private final Set<Check> complete = new TreeSet<>();

    /** A time limit, if there is one, also stops the checks of the text. */
    public Linter(Loaded loaded, String source, Budget clock) {
        this.loaded = loaded;
        this.clock = clock;
        this.source = source;
        this.context = new Lazy<>(() -> new LintContext(loaded, source, Reserve.TEXT.of(clock)));
        loaded.problems().forEach(problem -> findings.add(Finding.of(problem)));
    }

    /** Applies the rules that need only the text. With rules missing, they would report what is not the author's mistake. */
    public Linter checkText() {
        return checkText(rule -> true);
    }

    /** Like {@link #checkText()}, with only the wanted rules. */
    public Linter checkText(Predicate<Check> wanted) {
        List<TextRule> rules = LintRules.of(TextRule.class).stream()
                .filter(rule -> wanted.test(rule.rule()))
                .toList();
        Attempt.run(() -> applyTextRules(rules)).ifPresent(limit -> {
            add(Check.LIMIT_EXCEEDED.warning(Span.START, "the checks of the text stopped because " + limit));
            rules.stream()
                    .map(LintRule::rule)
                    .filter(name -> !complete.contains(name))
                    .forEach(unfinished::add);
        });
        return this;
    }

    /**
     * Checks the text of a spec, which follows that of its game. No player reads a spec, and it may treat the roles as it likes.
     * The game's comments suppress nothing here.
     */
    public static Linter ofSpec(Spec spec, String game, Budget clock) {
        String source = game.replace(Suppressions.MARK, " ".repeat(Suppressions.MARK.length())) + "\n" + spec.text();
        return new Linter(spec.loaded(), source, clock)
                .checkText(rule -> rule.group() != Check.Group.PORTABILITY && !rule.equals(RoleAsymmetry.RULE));
    }

    /** Adds the broken claims of a spec, and notes whether all its claims were decided. */
    public void addClaims(List<Finding> broken, boolean decided) {
        findings.addAll(broken);
        (decided ? complete : unfinished).add(BrokenClaim.RULE);
    }

    private void applyTextRules(List<TextRule> rules) {
        if (loaded.isWhole()) {
            complete.addAll(Check.VALIDITY);
            for (TextRule rule : rules) {
                clock.requireTime();
                rule.check(context.get(), findings::add);
                if (!(rule instanceof PlayRule)) {
                    complete.add(rule.rule());
                }
            }
            if (loaded.program().isPresent() && context.get().domains().isEmpty()) {
                unfinished.addAll(List.of(ImpossibleConstant.RULE, Check.SORT_MISMATCH));
            }
        }
    }

    /** Reports each property that verification found violated. */
    public Linter checkProperties(PlayContext played) {
        return run(played, LintRules.of(VerdictRule.class));
    }

    /** Applies the other rules that need play. */
    public Linter checkPlay(PlayContext played) {
        complete.addAll(LintRules.names());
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
        return LintRules.of(PlayRule.class).stream()
                .filter(rule -> !(rule instanceof VerdictRule))
                .toList();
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

    private Linter run(PlayContext played, List<? extends PlayRule> rules) {
        boolean neverStarts = played.witness(Target.DEADLOCK)
                .filter(witness -> witness.play().length() == 0)
                .isPresent();
        for (PlayRule rule : rules) {
            // Where no move can be made at all, everything is dead, and the deadlock says why.
            if (neverStarts && (rule.rule().group() == Check.Group.DEAD_CODE || rule instanceof Unwinnable)) {
                complete.remove(rule.rule());
                continue;
            }
            Attempt.run(() -> {
                        context.get().charge(Reserve.TEXT_OF_RULE.of(clock));
                        rule.check(context.get(), played, findings::add);
                    })
                    .ifPresent(limit -> played.leaveUnfinished(rule));
        }
        unfinished.addAll(played.unfinished());

        return this;
    }
}
