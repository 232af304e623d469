package gdlanalyze.datalog.gdl.validate;

import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.lang.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What came of reading and validating a rules file.
 *
 * @param program the Datalog translation, if the rules are readable and safe; it need not be stratified
 * @param game present if no problem is an error
 */
public record Loaded(RuleSheet sheet, List<Diagnostic> problems, Optional<List<Rule>> program, Optional<Game> game) {
    /** Reads prefix GDL and checks it against the specification. */
    public static Loaded from(String text) {
        KifReader.Result read = KifReader.read(text);
        RuleSheet sheet = read.sheet();
        List<Diagnostic> problems = new ArrayList<>(read.problems());
        if (!problems.isEmpty()) {
            // With rules missing, any further check would report what is not the author's mistake.
            return new Loaded(sheet, List.copyOf(problems), Optional.empty(), Optional.empty());
        }
        problems.addAll(Safety.check(sheet));
        List<Rule> rules = problems.isEmpty() ? Translator.translate(sheet, problems) : List.of();
        Optional<List<Rule>> program = problems.isEmpty() ? Optional.of(rules) : Optional.empty();
        problems.addAll(KeywordUse.check(sheet));
        problems.addAll(Dependencies.check(sheet, sheet.dependencies()));
        problems.addAll(RecursionRestriction.check(sheet, rules));
        boolean valid = problems.stream().noneMatch(Diagnostic::isError);
        return new Loaded(
                sheet, List.copyOf(problems), program, valid ? Optional.of(new Game(sheet, rules)) : Optional.empty());
    }
}
