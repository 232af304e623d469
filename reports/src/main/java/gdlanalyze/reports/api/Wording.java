package gdlanalyze.reports.api;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.infer.query.Cause;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.rules.play.BrokenClaim;
import gdlanalyze.analyses.session.Change;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.SpecReport;
import gdlanalyze.datalog.gdl.Check;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What every format says about a game that was not checked in full. */
public final class Wording {
    /** The name, in place of a lint rule's, of an entry for a file that could not be read or analysed. */
    public static final String FAILED = "not-analysed";

    /** The same for a game about which something is undecided. */
    public static final String UNDECIDED = "undecided";

    /** The same for an {@link #answer}. */
    public static final String ANSWER = "play";

    public static final String TRY_HARDER =
            "To try harder, give --effort 10 or --time-limit 300; 'verify --verbose' says what was tried.";

    private Wording() {}

    /** The undecided properties and the unfinished lint rules, if there are any. */
    public static Optional<String> undecided(GameReport game) {
        return game.standing()
                .filter(standing -> !standing.undecided().isEmpty())
                .map(standing -> {
                    StringJoiner text = new StringJoiner("; ");
                    if (!standing.properties().isEmpty()) {
                        text.add("not decided: "
                                + standing.properties().stream()
                                        .map(Property::id)
                                        .collect(Collectors.joining(", ")));
                    }
                    List<String> claims = game.claims().stream()
                            .filter(claim -> claim.verdict() instanceof Verdict.Unknown)
                            .map(SpecReport.Result::title)
                            .toList();
                    List<Check> rules = standing.rules().stream()
                            .filter(rule -> !rule.equals(BrokenClaim.RULE))
                            .toList();
                    if (rules.size() < standing.rules().size()) {
                        text.add(
                                claims.isEmpty()
                                        ? "no claim was decided, as the spec is not valid"
                                        : "claims not decided: " + String.join(", ", claims));
                    }
                    if (!rules.isEmpty()) {
                        text.add("lint rules not finished: "
                                + rules.stream().map(Check::id).collect(Collectors.joining(", ")));
                    }
                    return text.toString();
                });
    }

    /** One line on the answer to {@code reach}, {@code diff} or {@code repair}, for the formats that have no place for more. */
    public static Optional<String> answer(GameReport game) {
        return game.change()
                .map(change -> new ChangeText(game, change).headline())
                .or(() -> goal(game).map(Wording::reached))
                .or(() -> game.repairs().map(repairs -> new RepairText(game, repairs).headline()));
    }

    /** How that answer was reached, or what was tried. */
    public static Optional<String> methodOfAnswer(GameReport game) {
        return game.change()
                .map(Change::sameness)
                .map(sameness -> sameness instanceof Sameness.Same same
                        ? same.method().id()
                        : sameness instanceof Sameness.Different different
                                ? different.method().id()
                                : ((Sameness.Unknown) sameness).stop().reason())
                .or(() -> goal(game).map(goal -> Reasons.method(goal.verdict())));
    }

    /** The play that goes with that answer. */
    public static Optional<WitnessValidator.Witness> shownPlay(GameReport game) {
        return game.change()
                .flatMap(change -> change.sameness() instanceof Sameness.Different different
                        ? Optional.of(different.witness())
                        : Optional.empty())
                .or(() -> goal(game).flatMap(goal -> goal.verdict().witness()));
    }

    private static Optional<SpecReport.Result> goal(GameReport game) {
        return game.spec()
                .filter(SpecReport::isGoal)
                .flatMap(spec -> spec.claims().stream().findFirst());
    }

    private static String reached(SpecReport.Result goal) {
        if (!(goal.verdict() instanceof Verdict.Decided decided)) {
            return "it is unknown whether the goal can be reached: "
                    + Reasons.unknown(((Verdict.Unknown) goal.verdict()).stop());
        }
        return decided.witness()
                .map(witness -> "the goal is reached "
                        + (witness.play().length() == 0
                                ? "at the start"
                                : "in " + Places.moves(witness.play().length()))
                        + (goal.values().isEmpty() ? "" : ", with " + goal.values())
                        + shortest(decided.method(), witness))
                .orElse("no play reaches the goal (proved)");
    }

    static String shortest(Method method, WitnessValidator.Witness witness) {
        return method == Method.EXHAUSTIVE && witness.play().length() > 0 ? "; no play is shorter" : "";
    }

    /** The other places that a reader of a finding should look at: the related ones, and then its causes. */
    public static List<Finding.Related> places(Finding finding) {
        List<Cause> causes = finding.causes();
        return Stream.concat(
                        finding.related().stream()
                                .filter(related -> !causes.contains(new Cause(related.span(), related.message()))),
                        IntStream.range(0, causes.size())
                                .mapToObj(rank ->
                                        new Finding.Related(causes.get(rank).span(), cause(finding, rank))))
                .toList();
    }

    /** A cause is a guess, and says so. */
    public static String cause(Finding finding, int rank) {
        return (rank == 0 ? "likeliest cause: " : "possible cause: ")
                + finding.causes().get(rank).message();
    }
}
