package gdlanalyze.analyses.lint.rules.portability;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** One name is both a relation and a fluent. GDL keeps the two apart, but a player that drops the {@code true} does not. */
public final class FluentRelationClash implements TextRule {
    public static final Check RULE = new Check("fluent-relation-clash", Check.Group.PORTABILITY);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        // Epilog has no "true", so there the two are one by design.
        if (context.sheet().dialect() == Dialect.EPILOG) {
            return;
        }
        Map<Signature, SourceRule> fluents = new LinkedHashMap<>();
        for (SourceRule rule : context.written()) {
            if (LintContext.setsAFluent(rule)
                    && rule.head().arg(0) instanceof Struct fluent
                    && Keywords.named(fluent.name()).isEmpty()) {
                fluents.putIfAbsent(fluent.signature(), rule);
            }
        }
        fluents.forEach((name, setter) -> context.rulesOf(name).stream()
                .findFirst()
                .ifPresent(definition -> report.accept(Finding.of(
                                RULE.note(
                                        definition.headSpan(),
                                        context.quote(name.name())
                                                + " is both a relation and a fluent, which some players confuse; rename one of them"))
                        .also(setter.headSpan(), "here it is a fluent"))));
    }
}
