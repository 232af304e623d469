package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.compare.EquivalenceChecker;
import gdlanalyze.analyses.check.compare.Likeness;
import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.infer.query.ChangedRules;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Reserve;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Budgets.Stage;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Compares a game with an earlier version. All work is under the settings and the time limit of the newer. */
public record ChangeAnalysis(Analysis older, Analysis newer) {
    /** With {@code withVerdicts}, two versions that differ are verified too. */
    public Change compare(boolean withVerdicts) {
        if (older.loaded().game().isEmpty() || newer.loaded().game().isEmpty()) {
            return Change.unknown(
                    older.path(),
                    "the " + (newer.loaded().game().isEmpty() ? "new" : "old") + " version is not a valid game");
        }
        Attempt<Change> compared = Attempt.of(() -> compare(
                older.loaded().game().orElseThrow(), newer.loaded().game().orElseThrow(), withVerdicts));
        return compared.result()
                .orElseGet(() -> Change.of(
                        older.path(),
                        new Sameness.Unknown(compared.failure().orElseThrow().after("it stopped because"))));
    }

    /** The report on the newer, with its errors if it is not valid. */
    public GameReport report(Set<Section> wanted) {
        Change change = compare(true);
        return newer.illustrated(newer.report(Set.of()).with(change), wanted);
    }

    private Change compare(Game oldGame, Game newGame, boolean withVerdicts) {
        Game aligned = Set.copyOf(oldGame.roles()).equals(Set.copyOf(newGame.roles()))
                        && !oldGame.roles().equals(newGame.roles())
                ? oldGame.withRoles(newGame.roles())
                : oldGame;
        AnalysisSession old = newer.session(
                EquivalenceChecker.Version.watched(aligned), Set.of(), Share.FIRST_VERSION.of(newer.clock()));
        AnalysisSession now = newer.session(EquivalenceChecker.Version.watched(newGame), Set.of(), newer.clock());
        Sameness sameness = new EquivalenceChecker(
                        version(old, now),
                        version(now, now),
                        Likeness.PLAY,
                        newer.context(),
                        () -> now.budget(Reserve.PLAYING))
                .check(() -> now.budget(Stage.COMPARISON));
        if (!(sameness instanceof Sameness.Different different)) {
            Optional<Diagnostic> doubt =
                    sameness instanceof Sameness.Same ? old.doubt().or(now::doubt) : Optional.empty();
            return Change.of(
                    older.path(),
                    doubt.<Sameness>map(found -> new Sameness.Unknown(
                                    Stop.unsupported("nothing is proved, because " + found.message())))
                            .orElse(sameness));
        }
        Optional<ChangedRules> rules = Attempt.of(() -> new ChangedRules(replaying(old), replaying(now), different))
                .result();
        return new Change(
                older.path(),
                oldGame.sheet().spelling(),
                sameness,
                rules.map(ChangedRules::inOld).orElse(List.of()),
                rules.map(ChangedRules::inNew).orElse(List.of()),
                withVerdicts ? shifts(old, now) : List.of());
    }

    private static EquivalenceChecker.Version version(AnalysisSession session, AnalysisSession timed) {
        RuleMachine machine = session.machine();
        machine.charge(timed.budget(Stage.EVALUATION));
        return new EquivalenceChecker.Version(machine, session::ground);
    }

    private static RuleMachine replaying(AnalysisSession session) {
        RuleMachine machine = session.machine();
        machine.charge(session.budget(Reserve.RULES));
        return machine;
    }

    /** The two properties that good games may lack count only where both verdicts are known, as in most games they are not. */
    private static List<Change.Shift> shifts(AnalysisSession old, AnalysisSession now) {
        List<PropertyVerdict> before = old.briefVerdicts();
        List<Change.Shift> shifts = new ArrayList<>();
        for (PropertyVerdict after : now.briefVerdicts()) {
            Optional<Struct> role = roleOf(after, now);
            before.stream()
                    .filter(one -> one.property() == after.property()
                            && roleOf(one, old).equals(role))
                    .findFirst()
                    .ifPresent(one -> {
                        boolean certain =
                                one.verdict() instanceof Verdict.Decided && after.verdict() instanceof Verdict.Decided;
                        boolean optional = after.property() == Property.STRONG_WINNABILITY
                                || after.property() == Property.MONOTONICITY;
                        if (certain ? !one.verdict().id().equals(after.verdict().id()) : !optional) {
                            shifts.add(new Change.Shift(
                                    after.property(),
                                    role,
                                    one.verdict().id(),
                                    after.verdict().id(),
                                    certain));
                        }
                    });
        }
        return shifts;
    }

    private static Optional<Struct> roleOf(PropertyVerdict verdict, AnalysisSession session) {
        return verdict.role().stream().mapToObj(session.game().roles()::get).findFirst();
    }
}
