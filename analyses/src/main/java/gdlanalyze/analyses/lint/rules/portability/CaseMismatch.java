package gdlanalyze.analyses.lint.rules.portability;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** One symbol is spelled in several ways, which a player that minds case takes for several symbols. */
public final class CaseMismatch implements TextRule {

    public static final Check RULE = new Check("case-mismatch", Check.Group.PORTABILITY);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        if (context.sheet().dialect() != Dialect.KIF) {
            return;
        }
        Map<String, List<Form.Word>> symbols = new LinkedHashMap<>();
        for (Form rule : context.sheet().forms()) {
            Map<String, List<Form.Word>> variables = new LinkedHashMap<>();
            rule.forEach(form -> {
                if (form instanceof Form.Word word) {
                    (word.text().startsWith("?") ? variables : symbols)
                            .computeIfAbsent(word.text().toLowerCase(Locale.ROOT), unused -> new ArrayList<>())
                            .add(word);
                }
            });
            variables.values().forEach(uses -> compare(uses, report));
        }
        symbols.values().forEach(uses -> compare(uses, report));
    }

    private static void compare(List<Form.Word> uses, Consumer<Finding> report) {
        Map<String, List<Form.Word>> spellings = new LinkedHashMap<>();
        for (Form.Word use : uses) {
            spellings.computeIfAbsent(use.text(), unused -> new ArrayList<>()).add(use);
        }
        if (spellings.size() == 1) {
            return;
        }
        Form.Word usual = Collections.max(spellings.values(), Comparator.comparingInt(List::size))
                .get(0);
        spellings.remove(usual.text());
        spellings.forEach((spelled, others) -> report.accept(Finding.of(RULE.warning(
                        others.get(0).span(),
                        "'" + spelled + "' is spelled '" + usual.text()
                                + "' elsewhere; GDL ignores case, but some players do not"))
                .also(usual.span(), "the usual spelling")
                .fixedBy(others.stream()
                        .map(word -> new Finding.Edit(word.span(), usual.text()))
                        .toList())));
    }
}
