package gdlanalyze.reports.export;

import gdlanalyze.analyses.transform.derive.DeclarationRules;
import gdlanalyze.analyses.transform.derive.Tactics;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.read.Sheets;
import gdlanalyze.datalog.gdl.read.Wrappers;
import gdlanalyze.datalog.gdl.validate.Loaded;
import java.util.List;

/** Derived rules in prefix form, with the text around them. */
public final class DerivedText {
    private DerivedText() {}

    /** The game with inferred declarations. A file in prefix form keeps its text, unless it is wrapped in something. */
    public static String withDeclarations(Game game, String source, List<SourceRule> declarations) {
        if (game.sheet().dialect() == Dialect.KIF && !Sheets.isPage(source) && DeclarationRules.areSeparate(game)) {
            String text = RuleText.withDeclarations(source, game.sheet(), declarations)
                    .replace("\uFEFF", "");
            if (Wrappers.unfence(text).equals(text) && Loaded.from(text).game().isPresent()) {
                return text;
            }
        }
        return RuleText.kif(DeclarationRules.replacing(game, declarations), game.sheet());
    }

    public static String tactics(Game game, Tactics.Result result) {
        return "; (" + result.wins() + " ?role ?move): the move forces goal 100 within " + result.steps()
                + " joint moves.\n; ("
                + result.defends() + " ?role ?move): unlike some other move, it lets no other role do so within "
                + result.steps() + " more.\n"
                + RuleText.kif(result.rules(), game.sheet());
    }
}
