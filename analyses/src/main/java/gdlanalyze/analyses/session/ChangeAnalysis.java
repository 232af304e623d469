package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.compare.EquivalenceChecker;
import gdlanalyze.analyses.check.compare.Likeness;
import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.infer.query.ChangedRules;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Reserve;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Budgets.Stage;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Compares a game with an earlier version. All work is under the settings and the time limit of the newer. */
public record ChangeAnalysis(Analysis older, Analysis newer) {
    /** With {@code withVerdicts}, two versions that differ are verified too. */
    public Change compare(boolean withVerdicts) {
        return decide(withVerdicts).from(older.source());
    }

    private Change decide(boolean withVerdicts) {
        if (older.loaded().game().isEmpty() || newer.loaded().game().isEmpty()) {
            return Change.unknown(
                    older.path(),
                    "the " + (newer.loaded().game().isEmpty() ? "new" : "old") + " version is not a valid game");
        }
        Optional<String> clash = clash(older.loaded().sheet(), newer.loaded().sheet());
        if (clash.isPresent()) {
            return Change.unknown(
                    older.path(),
                    "the two versions do not agree on what the name '" + clash.get()
                            + "' stands for; another differs from it in case alone, or is the move of a role that waits");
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
            Optional<Stop> doubt = sameness instanceof Sameness.Same
                    ? old.doubt()
                            .or(now::doubt)
                            .map(found -> Stop.unsupported(found.message()))
                            .or(() -> orderOfGoals(oldGame.sheet(), now))
                    : Optional.empty();
            return Change.of(
                    older.path(),
                    doubt.<Sameness>map(reason -> new Sameness.Unknown(reason.after("nothing is proved, because")))
                            .orElse(sameness));
        }
        Optional<ChangedRules> rules = Attempt.of(() -> new ChangedRules(replaying(old), replaying(now), different))
                .result();
        return new Change(
                older.path(),
                Optional.empty(),
                oldGame.sheet().spelling(),
                sameness,
                rules.map(ChangedRules::inOld).orElse(List.of()),
                rules.map(ChangedRules::inNew).orElse(List.of()),
                withVerdicts ? shifts(old, now) : List.of());
    }

    /** The infix dialects tell names apart by case, and each file numbers such names for itself. */
    private static Optional<String> clash(RuleSheet one, RuleSheet other) {
        if (one.dialect() == Dialect.KIF || other.dialect() == Dialect.KIF) {
            return Optional.empty();
        }
        Map<String, String> own = names(one);
        Set<String> symbols = Set.copyOf(own.values());
        return names(other).entrySet().stream()
                .filter(name -> own.containsKey(name.getKey())
                        ? !name.getValue().equals(own.get(name.getKey()))
                        : symbols.contains(name.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .or(() -> one.lowering()
                        .idle()
                        .filter(idle -> other.lowering()
                                .idle()
                                .filter(theirs -> !theirs.equals(idle))
                                .isPresent())
                        .map(idle -> FreshNames.stem(idle.name())));
    }

    /** The symbol for each name that the author wrote. */
    private static Map<String, String> names(RuleSheet sheet) {
        Map<String, String> names = new TreeMap<>();
        sheet.forms()
                .forEach(form -> form.forEach(part -> {
                    if (part instanceof Form.Word word && !word.text().startsWith("?")) {
                        names.put(sheet.spell(word.text()), word.text());
                    }
                }));
        return names;
    }

    /** Epilog scores the first of a role's goals, and the translation does not keep their order. */
    private static Optional<Stop> orderOfGoals(RuleSheet old, AnalysisSession now) {
        RuleSheet sheet = now.game().sheet();
        boolean isUnedited = old.dialect() == sheet.dialect()
                && old.forms().stream()
                        .map(Form::asTerm)
                        .toList()
                        .equals(sheet.forms().stream().map(Form::asTerm).toList());
        return isUnedited
                        || (old.dialect() != Dialect.EPILOG && sheet.dialect() != Dialect.EPILOG)
                        || now.excludes(Target.GOAL_AMBIGUOUS)
                ? Optional.empty()
                : Optional.of(Stop.unsupported(
                        "play may end with several goals for a role, of which Epilog takes the first"));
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
