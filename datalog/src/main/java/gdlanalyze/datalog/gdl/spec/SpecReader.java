package gdlanalyze.datalog.gdl.spec;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.read.Appendix;
import gdlanalyze.datalog.gdl.read.Reading;
import gdlanalyze.datalog.gdl.read.Sheets;
import gdlanalyze.datalog.gdl.validate.Goal;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads a spec, or a goal, together with the game that it is about.
 *
 * @param source the text from which {@code game} was read
 * @param chosen the dialect, if the user gave one
 */
public record SpecReader(String source, RuleSheet game, Optional<Dialect> chosen, Budget clock) {
    /** A goal, and the rules in which it has its meaning. */
    public record Question(Loaded loaded, Goal goal) {}

    /** The number of the game's lines, after which those of a spec are counted. */
    public static int linesBefore(String source) {
        return new SourceText(source + "\n").lines() - 1;
    }

    public Spec spec(String text) {
        return read(text, false, false);
    }

    /**
     * Conditions in the game's notation or in prefix form, as one claim that they hold sometimes.
     *
     * @throws IllegalArgumentException if they are not well formed or not safe; the message says why
     */
    public Spec claim(String conditions) {
        return readGoal(conditions, false);
    }

    /**
     * The same conditions as the goal of a query.
     *
     * @throws IllegalArgumentException as {@link #claim} does
     */
    public Question question(String conditions) {
        Spec spec = readGoal(conditions, true);
        Claim claim = spec.claims().get(0);
        return new Question(
                spec.loaded(),
                new Goal(claim.atom(), List.copyOf(claim.atom().variables()), spec.rulesOf(claim), false));
    }

    private Spec readGoal(String conditions, boolean withVariables) {
        boolean prefix = Sheets.isPrefix(conditions, game.dialect());
        Spec spec = read(
                prefix
                        ? "(<= (sometimes goal) " + conditions + (conditions.contains(";") ? "\n)" : ")")
                        : "sometimes(goal) :- " + conditions,
                prefix,
                withVariables);
        spec.loaded().problems().stream()
                .filter(problem -> problem.isError() && !problem.check().equals(Check.UNSTRATIFIED_NEGATION))
                .findFirst()
                .ifPresent(error -> {
                    throw new IllegalArgumentException(
                            error.message().replace(Signature.generatedName("claim", 0), "goal"));
                });
        if (conditions.isBlank()
                || spec.loaded().sheet().forms().stream()
                                .filter(form -> spec.has(form.span()))
                                .count()
                        != 1) {
            throw new IllegalArgumentException(
                    prefix
                            ? "expected conditions, such as (legal ?role ?move)"
                            : "expected conditions, with '&' between them");
        }
        return spec;
    }

    private Spec read(String text, boolean prefix, boolean withVariables) {
        int before = linesBefore(source);
        String padded = "\n".repeat(before) + (text.startsWith("\uFEFF") ? text.substring(1) : text);
        ClaimHeads heads =
                new ClaimHeads(game, prefix ? Dialect.KIF : game.dialect(), new SourceText(padded), withVariables);
        Appendix appendix = new Appendix(padded, heads::replace);
        Reading read = prefix ? Sheets.append(game, appendix) : Sheets.read(source, appendix, chosen, clock);
        RuleSheet sheet = read.sheet();
        Map<String, String> spellings = new HashMap<>(sheet.spellings());
        heads.claims().forEach(claim -> spellings.put(claim.atom().name(), claim.spelled()));
        Loaded all = Loaded.of(
                new Reading(
                        new RuleSheet(sheet.dialect(), sheet.rules(), spellings, sheet.forms(), sheet.lowering()),
                        read.problems()),
                clock);
        Span start = new Span(before + 1, 1, before + 1, 1);
        List<Diagnostic> problems = Stream.concat(
                        ownProblems(all, start),
                        all.game().stream().flatMap(both -> misfits(both, heads.claims(), start)))
                .toList();
        return new Spec(
                padded.substring(before),
                new Loaded(
                        all.sheet(),
                        problems,
                        all.program(),
                        all.game().filter(both -> problems.stream().noneMatch(Diagnostic::isError)),
                        all.isWhole()),
                heads.claims(),
                before);
    }

    /** An error that the spec causes in the game's rules is the spec's. No player reads a spec, so it may read any keyword. */
    private static Stream<Diagnostic> ownProblems(Loaded all, Span start) {
        return all.problems().stream()
                .filter(problem -> problem.isError()
                        || (problem.span().compareTo(start) >= 0
                                && !problem.check().equals(Check.KEYWORD_MISUSE)))
                .map(problem -> problem.span().compareTo(start) >= 0
                        ? problem
                        : problem.check().error(start, problem.message()));
    }

    private Stream<Diagnostic> misfits(Game both, List<Claim> claims, Span start) {
        Stream<Diagnostic> renamed = game.lowering().idle().stream()
                .filter(idle -> both.sheet().dialect() == Dialect.INFIX
                        && !both.sheet().spelling().isIdle(idle))
                .map(idle -> Check.INVALID_CLAIM.error(
                        start, "this game has no move '" + idle + "', since only the role in control moves"));
        return Stream.concat(
                renamed,
                claims.stream()
                        .filter(claim -> claim.kind() == Claim.Kind.EXPECT && claim.isAboutAMove(both))
                        .map(
                                claim -> Check.INVALID_CLAIM.error(
                                        claim.span(),
                                        "the body of '" + claim.spelled()
                                                + "' is about the state after its play, so it cannot depend on 'does' or 'next'")));
    }
}
