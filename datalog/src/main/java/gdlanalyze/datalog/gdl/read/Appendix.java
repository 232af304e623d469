package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Form;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Rules that are read after those of a game, such as a spec.
 *
 * @param text padded with empty lines, so that its places lie beyond those of the game
 * @param edit changes its clauses before they get their meaning, and may add to the problems
 */
public record Appendix(String text, BiFunction<List<Form>, List<Diagnostic>, List<Form>> edit) {
    static final Appendix NONE = new Appendix("", (forms, problems) -> forms);
}
