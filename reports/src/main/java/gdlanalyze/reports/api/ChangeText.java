package gdlanalyze.reports.api;

import gdlanalyze.analyses.check.compare.Difference;
import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.infer.query.Cause;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.session.Change;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How a game differs from an earlier version, in sentences. */
public record ChangeText(GameReport game, Change change) {
    private static final int FEW = 6;

    public String headline() {
        if (change.sameness() instanceof Sameness.Different different) {
            int moves = different.witness().play().length();
            return "plays differently from " + change.oldPath()
                    + (moves == 0 ? " at the start" : " after " + Places.moves(moves))
                    + Wording.shortest(different.method(), different.witness());
        }
        return change.sameness() instanceof Sameness.Same
                ? "plays the same as " + change.oldPath() + " (proved)"
                : "it is unknown whether play has changed: "
                        + Reasons.unknown(((Sameness.Unknown) change.sameness()).stop());
    }

    /** What differs, the rules that lead to it, and the verdicts that have changed. */
    public List<Digest.Row> rows() {
        List<Digest.Row> rows = new ArrayList<>();
        if (change.sameness() instanceof Sameness.Different different) {
            Digest.add(rows, "difference", different.differences().stream().flatMap(this::describe));
        }
        Digest.add(rows, "old rule", change.oldRules().stream().map(cause -> at(change.oldPath(), cause)));
        Digest.add(rows, "new rule", change.newRules().stream().map(cause -> at(game.path(), cause)));
        Digest.add(
                rows,
                "verdicts",
                change.verdicts().stream().filter(Change.Shift::isCertain).map(this::describe));
        Digest.add(
                rows,
                "undecided",
                change.verdicts().stream().filter(shift -> !shift.isCertain()).map(this::describe));
        return rows;
    }

    private Stream<String> describe(Difference difference) {
        return Stream.concat(
                only(difference, difference.onlyOld(), change.oldSpelling(), "old"),
                only(difference, difference.onlyNew(), game.spelling(), "new"));
    }

    private Stream<String> only(Difference difference, List<Struct> terms, Spelling spelling, String version) {
        String role = difference.role().map(game.spelling()::of).orElse("");
        String listed = Digest.some(spelling.of(terms), FEW);
        return terms.isEmpty()
                ? Stream.empty()
                : Stream.of("only in the " + version + " version, "
                        + switch (difference.what()) {
                            case ROLES -> "a role is " + listed;
                            case TERMINAL -> "the game is over";
                            case LEGAL -> role + " may play " + listed;
                            case GOAL -> role + " scores " + listed;
                            case PERCEPT -> role + " sees " + listed;
                            case STATE -> "the state has " + listed;
                        });
    }

    private static String at(String path, Cause cause) {
        return path + ":" + cause.span().line() + ": " + cause.message();
    }

    private String describe(Change.Shift shift) {
        return shift.property().id()
                + shift.role().map(role -> " " + game.spelling().of(role)).orElse("") + ": " + shift.before()
                + " before, " + shift.after() + " now";
    }
}
