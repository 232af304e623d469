package gdlanalyze.reports.html;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.reports.api.Digest;
import gdlanalyze.reports.api.Reasons;
import gdlanalyze.reports.api.ShownPlay;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The properties, each with what it means, and the claims of a spec. */
record VerdictsView(GameReport game, PlayView plays) {
    /** Those that every game must have. */
    Stream<Html> required() {
        return table(
                "",
                game.properties().stream()
                        .filter(one -> one.property().isRequired())
                        .map(this::row));
    }

    Stream<Html> optional() {
        return table(
                "Many good games lack some of these, so a \"no\" need not be a mistake.",
                game.properties().stream()
                        .filter(one -> !one.property().isRequired())
                        .map(this::row));
    }

    Stream<Html> claims() {
        return table(
                "",
                game.spec().filter(spec -> !spec.isGoal()).stream()
                        .flatMap(spec -> spec.claims().stream())
                        .map(claim -> row(
                                claim.title(),
                                "Line " + claim.line() + " of the spec.",
                                badge(claim.verdict()),
                                new Reasons(game).of(claim),
                                claim.verdict(),
                                ShownPlay.of(game, claim))));
    }

    private static Stream<Html> table(String note, Stream<Html> rows) {
        List<Html> all = rows.toList();
        return all.isEmpty()
                ? Stream.empty()
                : Stream.of(Html.of("div class=\"verdicts\"", Html.of("p class=\"dim\"", note), all.stream()));
    }

    private Html row(PropertyVerdict one) {
        String role = one.role().stream()
                .mapToObj(at -> game.spelling().of(game.roles().get(at)))
                .findFirst()
                .orElse("");
        String meaning = switch (one.property()) {
            case PLAYABILITY -> "Does each role have a legal move until the game ends?";
            case TERMINATION -> "Does every play end?";
            case GOALS -> "Does each ending give each player exactly one score, from 0 to 100?";
            case DECLARATIONS -> "If the game has 'base' or 'input', do they list all that can occur?";
            case WEAK_WINNABILITY -> "Is there a play in which " + role + " scores 100?";
            case STRONG_WINNABILITY -> "Can " + role + " score 100 whatever the others do, if it sees the whole state?";
            case MONOTONICITY -> "Does each player have one score in every state, which never falls?";
        };
        Html badge = one.verdict() instanceof Verdict.Decided decided
                        && !one.property().isRequired()
                ? Html.of("span class=\"badge plain\"", decided.holds() ? "yes" : "no")
                : badge(one.verdict());
        return row(
                Digest.name(one.property()).replace('-', ' '),
                meaning,
                badge,
                new Reasons(game).of(one),
                one.verdict(),
                ShownPlay.of(game, one));
    }

    private static Html badge(Verdict verdict) {
        return Html.of(
                "span class=\"badge " + verdict.id() + "\"",
                verdict instanceof Verdict.Decided decided && decided.holds() ? "proved" : verdict.id());
    }

    private Html row(
            String name, String meaning, Html badge, String reason, Verdict verdict, Optional<ShownPlay> play) {
        return Html.of(
                "div class=\"verdict\"",
                Html.of("div", Html.of("b", name), Html.of("p class=\"dim\"", meaning)),
                Html.of(
                        "div",
                        badge,
                        " ",
                        reason,
                        Html.of(
                                "details class=\"dim\"",
                                Html.of(
                                        "summary",
                                        verdict instanceof Verdict.Decided ? "How it was decided" : "What was tried"),
                                verdict instanceof Verdict.Decided decided
                                        ? explain(decided.method()) + " The method is: "
                                        : "",
                                Reasons.method(verdict))),
                play.map(shown -> Html.of(
                        "details class=\"wide\"", Html.of("summary", "Show " + shown.size()), plays.of(shown))));
    }

    private static String explain(Method method) {
        return switch (method) {
            case VACUOUS -> "There was nothing to check.";
            case GROUNDING, IDENTICAL, NONE -> "It follows from the rules alone.";
            case REPLAY, SIMULATION, BOUNDED -> "A play shows it, and was replayed on the rules.";
            case INDUCTION, K_INDUCTION, IC3 -> "A solver decided it, without listing the states.";
            case RANKING -> "Something goes down as play goes on, and cannot do so for ever.";
            case EXHAUSTIVE -> "The states were listed one by one, as far as was needed.";
        };
    }
}
