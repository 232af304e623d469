package gdlanalyze.cli.protocol;

import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Printer;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.Struct;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes moves as a game's rules do. Some managers tell {@code Mark} from {@code mark}, and {@code (noop)} from {@code noop}, so the heads
 * of the {@code legal} rules have the last word.
 */
final class MoveSpelling {
    private final RuleSheet sheet;
    private final Map<String, String> inLegal = new HashMap<>();

    MoveSpelling(RuleSheet sheet) {
        this.sheet = sheet;
        for (Form rule : sheet.forms()) {
            Form head = rule.name().equals("<=") ? rule.args().get(0) : rule;
            if (head.name().equals(Keywords.LEGAL.name()) && head.args().size() == 2) {
                // A group is visited before its word, so "(noop)" keeps its brackets.
                head.args().get(1).forEach(part -> {
                    if (part.args().isEmpty()) {
                        inLegal.putIfAbsent(part.name(), part.written());
                    }
                });
            }
        }
    }

    String of(Struct move) {
        return Printer.prefix(move, symbol -> inLegal.getOrDefault(symbol, sheet.spell(symbol)));
    }
}
