package gdlanalyze.reports.api;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.rules.play.BrokenClaim;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Standing;
import gdlanalyze.datalog.gdl.Check;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A game in one sentence: whether it is sound, and why. */
public record Headline(Status status, String sentence) {
    /** The gravest first. */
    public enum Status {
        BROKEN("broken"),
        /** It has an error, though nothing shows that it is ill-formed. */
        FLAWED("flawed"),
        UNDECIDED("undecided"),
        UNCHECKED("not checked in play"),
        SOUND("sound");

        private final String words;

        Status(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    public static Headline of(GameReport game) {
        List<Finding> errors = game.findings().stream()
                .filter(finding -> finding.diagnostic().isError())
                .toList();
        Optional<String> invalid = first(
                errors,
                error -> error.isFatal()
                        && !error.check().equals(Check.LIMIT_EXCEEDED)
                        && !game.isInSpec(error.diagnostic().span()));
        if (invalid.isPresent()) {
            return new Headline(
                    Status.BROKEN, "This game is broken, as its rules are not valid: " + invalid.get() + ".");
        }
        Standing.Summary summary = game.standing().map(Standing::summary).orElse(Standing.Summary.UNPLAYED);
        if (summary == Standing.Summary.BROKEN) {
            return new Headline(Status.BROKEN, "This game is broken" + whyBroken(game, errors) + ".");
        }
        String opening = switch (summary) {
            case PROVED -> "This game is well-formed, but ";
            case UNDECIDED -> "It is undecided whether this game is well-formed, but ";
            default -> "It was not checked whether this game is well-formed, but ";
        };
        Optional<String> error = claim(game, verdict -> verdict instanceof Verdict.Decided decided && !decided.holds())
                .map(claim -> "it breaks " + claim)
                .or(() -> errors.stream()
                        .filter(any -> !any.check().equals(Check.LIMIT_EXCEEDED))
                        .findFirst()
                        .map(any -> (game.isInSpec(any.diagnostic().span())
                                        ? "its spec has an error: "
                                        : "it has an error: ")
                                + any.diagnostic().message()));
        if (error.isPresent()) {
            return new Headline(Status.FLAWED, opening + error.get() + ".");
        }
        return switch (summary) {
            case PROVED ->
                claim(game, Verdict.Unknown.class::isInstance)
                        .map(claim -> claim + " is undecided")
                        .or(() -> Optional.of("the claims of its spec were not decided")
                                .filter(unused -> game.undecided().contains(BrokenClaim.RULE.id())))
                        .map(open -> new Headline(Status.UNDECIDED, opening + open + "."))
                        .orElseGet(
                                () -> new Headline(
                                        Status.SOUND,
                                        "This game is sound: it is proved that each role has a move until the end, that every play ends, and that each ending gives each player one goal."));
            case UNDECIDED ->
                new Headline(
                        Status.UNDECIDED,
                        "This game is undecided: no play was found that breaks it, but there is no proof of "
                                + game.standing().orElseThrow().properties().stream()
                                        .filter(Property::isRequired)
                                        .map(Property::id)
                                        .collect(Collectors.joining(" or "))
                                + ".");
            default -> new Headline(Status.UNCHECKED, "It was not checked whether this game is sound.");
        };
    }

    /** The finding may have been suppressed, or accepted by a baseline. */
    private static String whyBroken(GameReport game, List<Finding> errors) {
        return first(
                        errors,
                        error -> error.check().group() == Check.Group.BROKEN_PLAY
                                && !error.check().equals(BrokenClaim.RULE))
                .or(() -> game.properties().stream()
                        .filter(one -> one.property().isRequired()
                                && one.verdict() instanceof Verdict.Decided decided
                                && !decided.holds())
                        .findFirst()
                        .map(new Reasons(game)::of))
                .map(reason -> ": " + reason)
                .orElse(", by a finding that is not among the errors of this report");
    }

    private static Optional<String> first(List<Finding> findings, Predicate<Finding> wanted) {
        return findings.stream()
                .filter(wanted)
                .findFirst()
                .map(finding -> finding.diagnostic().message());
    }

    /** The goal of {@code reach} is a question, and no claim. */
    private static Optional<String> claim(GameReport game, Predicate<Verdict> wanted) {
        return game.spec().filter(spec -> !spec.isGoal()).stream()
                .flatMap(spec -> spec.claims().stream())
                .filter(claim -> wanted.test(claim.verdict()))
                .findFirst()
                .map(claim -> "the claim '" + claim.title() + "'");
    }
}
