package gdlanalyze.datalog.gdl.validate;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Lowering;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.read.Reading;
import gdlanalyze.datalog.gdl.read.Sheets;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What came of reading and validating a rules file.
 *
 * @param program the Datalog translation, if the rules are readable and safe; it need not be stratified
 * @param game present if no problem is an error
 * @param isWhole whether every rule of the file could be read
 */
public record Loaded(
        RuleSheet sheet,
        List<Diagnostic> problems,
        Optional<List<Rule>> program,
        Optional<Game> game,
        boolean isWhole) {
    /** Reads a game in whichever dialect it is written, and checks it against the specification. */
    public static Loaded from(String text) {
        return from(text, Optional.empty());
    }

    /** Like {@link #from(String)}, in the given dialect if there is one. */
    public static Loaded from(String text, Optional<Dialect> dialect) {
        return from(text, dialect, Budget.unlimited());
    }

    /**
     * Like {@link #from(String, Optional)}, under a time limit. Reading counts as no work.
     *
     * @throws LimitReached if the time runs out
     */
    public static Loaded from(String text, Optional<Dialect> dialect, Budget clock) {
        return of(Sheets.read(text, dialect, clock), clock);
    }

    /** A file that could not be read within the limits. */
    public static Loaded tooLarge(String reason) {
        return of(
                Reading.refused(
                        Dialect.KIF,
                        Check.LIMIT_EXCEEDED.error(Span.START, "reading this file stopped because " + reason)),
                Budget.unlimited());
    }

    /** Checks rules that a program has made. */
    public static Loaded of(List<SourceRule> rules) {
        return of(
                new Reading(new RuleSheet(Dialect.KIF, rules, Map.of(), List.of(), Lowering.NONE), List.of()),
                Budget.unlimited());
    }

    /** Checks rules that have been read. */
    public static Loaded of(Reading read, Budget clock) {
        RuleSheet sheet = read.sheet();
        List<Diagnostic> problems = new ArrayList<>(read.problems());
        if (problems.stream().anyMatch(Diagnostic::isError)) {
            // With rules missing, any further check would report what is not the author's mistake.
            return new Loaded(sheet, List.copyOf(problems), Optional.empty(), Optional.empty(), false);
        }
        clock.requireTime();
        List<Diagnostic> unsafe = new ArrayList<>(Safety.check(sheet));
        List<Rule> rules = unsafe.isEmpty() ? Translator.translate(sheet, unsafe) : List.of();
        Optional<List<Rule>> program = unsafe.isEmpty() ? Optional.of(rules) : Optional.empty();
        clock.requireTime();
        problems.addAll(unsafe);
        problems.addAll(KeywordUse.check(sheet));
        problems.addAll(Dependencies.check(sheet, sheet.dependencies()));
        problems.addAll(RecursionRestriction.check(sheet, rules));
        boolean valid = problems.stream().noneMatch(Diagnostic::isError);
        return new Loaded(
                sheet,
                List.copyOf(problems),
                program,
                valid ? Optional.of(new Game(sheet, rules)) : Optional.empty(),
                true);
    }
}
