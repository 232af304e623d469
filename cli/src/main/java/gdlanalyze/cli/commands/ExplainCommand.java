package gdlanalyze.cli.commands;

import gdlanalyze.analyses.lint.engine.LintRules;
import gdlanalyze.cli.config.Configuration;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.reports.api.RulePages;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Prints the manual of the lint rules. */
@Command(description = "Show the page of a lint rule, or list the rules.")
final class ExplainCommand extends BaseCommand {
    @Parameters(arity = "0..1", paramLabel = "RULE", description = "Such as dead-rule.")
    String rule = "";

    ExplainCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        return print(
                !rule.isEmpty()
                        ? RulePages.page(Configuration.rule(rule, UserError::new))
                        : LintRules.names().stream()
                                .map(check ->
                                        String.format(Locale.ROOT, "%-23s %s\n", check.id(), RulePages.summary(check)))
                                .collect(Collectors.joining()));
    }
}
