package gdlanalyze.cli.commands;

import gdlanalyze.analyses.transform.optimize.Equivalence;
import gdlanalyze.analyses.transform.optimize.Optimized;
import gdlanalyze.analyses.transform.optimize.Pass;
import gdlanalyze.analyses.transform.optimize.Reasoner;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.reports.export.RuleText;
import gdlanalyze.reports.json.OptimizedJson;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes an equivalent game that players run faster. */
@Command(description = "Write an equivalent game that players run faster, and say what was changed.")
final class OptimizeCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    String file = "";

    @Option(
            names = "--without",
            split = ",",
            paramLabel = "PASS",
            description = "Switch off: static, merge, prune, unfold, split, fold or order.")
    List<Pass> without = new ArrayList<>();

    @Option(
            names = "--for",
            paramLabel = "ggp-base|prolog",
            description = "The player that will run the rules. Default: both.")
    @Nullable
    String reasoner;

    OptimizeCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        boolean json = options.wantsJson();
        Set<Pass> passes = EnumSet.allOf(Pass.class);
        without.forEach(passes::remove);
        Set<Reasoner> reasoners = EnumSet.allOf(Reasoner.class);
        reasoners.removeIf(one -> reasoner != null && !one.id().equalsIgnoreCase(reasoner));
        if (reasoners.isEmpty()) {
            throw new UserError("--for must be ggp-base or prolog");
        }
        return withValidGame(file, "optimised", (analysis, source) -> {
            Optimized result = analysis.session(Set.of()).optimize(passes, reasoners);
            if (result.equivalence() instanceof Equivalence.Failed failed) {
                throw new UserError(file + ": no game was written, because the check of equivalence failed: "
                        + failed.reason() + ". Please report this");
            }
            String rules = RuleText.kif(result.rules(), analysis.loaded().sheet());
            if (json) {
                return options.write(terminal, out -> {
                    OptimizedJson.write(file, result, rules, out);
                    return ExitStatus.CLEAN;
                });
            }
            result.changes().stream()
                    .sorted(Comparator.comparing(Optimized.Change::span))
                    .forEach(change -> terminal.complain(file + ":"
                            + change.span().line() + ": " + change.pass().id() + ": " + change.reason()));
            terminal.complain(file + ": "
                    + (result.changes().isEmpty() ? "no clear gain, so the rules are kept" : gain(result))
                    + "; equivalence "
                    + (result.equivalence() instanceof Equivalence.Tested tested
                            ? "was tested in " + tested.states() + " states of seeded play"
                            : "is proved"));
            return print(rules);
        });
    }

    private static String gain(Optimized result) {
        return result.gains().entrySet().stream()
                .map(one -> one.getValue().isMeasured()
                        ? String.format(
                                Locale.ROOT,
                                "about %.1f times as fast in a model of %s",
                                one.getValue().factor(),
                                one.getKey().id())
                        : "the gain for " + one.getKey().id() + " is too costly to measure")
                .collect(Collectors.joining(", and "));
    }
}
