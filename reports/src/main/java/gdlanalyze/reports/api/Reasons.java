package gdlanalyze.reports.api;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.check.symbolic.Argument;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.SpecReport;
import gdlanalyze.datalog.budget.Stop;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what a verdict means for the game, in one line, and apart from that how it was reached. */
public record Reasons(GameReport game) {
    public String of(PropertyVerdict one) {
        String role = one.role().stream().mapToObj(this::role).findFirst().orElse("");
        if (!(one.verdict() instanceof Verdict.Decided decided)) {
            Stop stop = ((Verdict.Unknown) one.verdict()).stop();
            return one.property() == Property.STRONG_WINNABILITY && canWin(one) && stop.kind() != Stop.Kind.UNSUPPORTED
                    ? role + " can win, but forcing that needs a search of all states; try 'solve'"
                    : unknown(stop);
        }
        String when = decided.witness().map(Places::when).orElse("");
        boolean holds = decided.holds();
        return switch (one.property()) {
            case PLAYABILITY ->
                holds ? "each role has a move until the game ends" : concerned(decided) + " has no move " + when;
            case TERMINATION -> holds ? ending(decided) : "play can go round in a circle for ever";
            case GOALS ->
                holds
                        ? "each ending gives each player one goal, from 0 to 100"
                        : "the game can end " + when + " without one good goal for " + concerned(decided);
            case DECLARATIONS ->
                !holds
                        ? "something occurs " + when + " that 'base' or 'input' leaves out"
                        : decided.method() == Method.VACUOUS
                                ? "the game has no 'base' or 'input'"
                                : "its declarations leave nothing out";
            case WEAK_WINNABILITY -> holds ? role + " can get 100 " + when : "no play ends with 100 for " + role;
            case STRONG_WINNABILITY ->
                role + (holds ? " can" : " cannot") + " force a goal of 100"
                        + (holds && game.hidesInformation() ? ", if it could see the whole state" : "");
            case MONOTONICITY ->
                holds
                        ? "each player always has one goal, which never falls"
                        : concerned(decided) + " has " + goals(decided) + " " + when;
        };
    }

    public String of(SpecReport.Result claim) {
        if (!(claim.verdict() instanceof Verdict.Decided decided)) {
            return unknown(((Verdict.Unknown) claim.verdict()).stop());
        }
        Optional<String> play = decided.witness()
                .map(witness -> "a play of " + Places.moves(witness.play().length()));
        return switch (claim.kind()) {
            case NEVER, SOMETIMES -> play.orElse("no play") + " meets its conditions";
            case INEVITABLE ->
                play.map(one -> one + " ends without meeting its conditions")
                        .orElse("every play that ends meets its conditions");
            case EXPECT ->
                decided.holds()
                        ? "its moves are legal, and lead there"
                        : "its moves are not all legal, or lead elsewhere";
        };
    }

    /** What is missing, and what to try. */
    public static String unknown(Stop stop) {
        return switch (stop.kind()) {
            case WORK -> "no proof and no play that decides it; try --effort 10";
            case TIME -> "no proof and no play that decides it; try a longer --time-limit";
            case MEMORY -> "no proof, as memory ran out; try a larger heap, or a smaller board";
            case SIZE -> "no proof, as the game is too large; try a smaller board";
            case CANCELLED, UNSUPPORTED, FAULT -> stop.reason();
        };
    }

    /** The method and its proofs, or all that was tried. */
    public static String method(Verdict verdict) {
        return verdict instanceof Verdict.Decided decided
                ? Stream.concat(
                                Stream.of(decided.method().id()),
                                decided.arguments().stream()
                                        .map(Argument::summary)
                                        .distinct())
                        .collect(Collectors.joining("; "))
                : ((Verdict.Unknown) verdict).reason();
    }

    private String ending(Verdict.Decided decided) {
        return game.stateSpace().filter(StateSpace::complete).stream()
                .flatMapToInt(space -> space.longestPlay().stream())
                .mapToObj(moves -> "the longest play has " + Places.moves(moves))
                .findFirst()
                .or(() -> decided.arguments().stream()
                        .flatMap(argument -> argument.progress().stream())
                        .findFirst())
                .orElse("every play ends");
    }

    private static String goals(Verdict.Decided unsteady) {
        int goals = unsteady.witness().orElseThrow().evidence().terms().size();
        return goals == 1 ? "a lower goal than before" : goals == 0 ? "no goal" : goals + " goals";
    }

    private boolean canWin(PropertyVerdict strong) {
        return game.properties().stream()
                .anyMatch(weak -> weak.property() == Property.WEAK_WINNABILITY
                        && weak.role().equals(strong.role())
                        && weak.verdict() instanceof Verdict.Decided decided
                        && decided.holds());
    }

    private String concerned(Verdict.Decided decided) {
        return decided.witness().stream()
                .flatMapToInt(witness -> witness.evidence().role().stream())
                .mapToObj(this::role)
                .findFirst()
                .orElse("a role");
    }

    private String role(int role) {
        return game.spelling().of(game.roles().get(role));
    }
}
