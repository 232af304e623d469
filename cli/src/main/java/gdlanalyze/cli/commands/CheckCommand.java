package gdlanalyze.cli.commands;

import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.cli.config.Baseline;
import gdlanalyze.cli.config.Configuration;
import gdlanalyze.cli.config.Policy;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.Check;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command whose findings the user can select, configure and compare with a baseline. */
abstract class CheckCommand extends JudgingCommand {
    @Option(names = "--select", split = ",", paramLabel = "RULE", description = "Report only these lint rules.")
    List<String> select = new ArrayList<>();

    @Option(names = "--ignore", split = ",", paramLabel = "RULE", description = "Do not report these lint rules.")
    List<String> ignore = new ArrayList<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Use this configuration, not the nearest " + Configuration.NAME + ".")
    @Nullable
    String config;

    @Option(names = "--no-config", description = "Look for no configuration.")
    boolean noConfig;

    @Option(names = "--baseline", paramLabel = "FILE", description = "Leave out the findings that this file accepts.")
    @Nullable
    String baseline;

    @Option(names = "--write-baseline", paramLabel = "FILE", description = "Accept all present findings, in this file.")
    @Nullable
    String newBaseline;

    CheckCommand(Terminal terminal, Set<Section> sections) {
        super(terminal, sections);
    }

    @Override
    public Integer call() {
        Policy policy = policy();
        Optional<Baseline> writing = Optional.ofNullable(newBaseline).map(Baseline::toUpdate);
        Optional<Baseline> accepted =
                writing.or(() -> Optional.ofNullable(baseline).map(Baseline::read));
        boolean complete = select.isEmpty() && ignore.isEmpty() && sections().contains(Section.FINDINGS);
        Batch.Job job = job(policy);
        Stream.of(baseline, newBaseline).filter(Objects::nonNull).forEach(options.inputs::add);
        int status = run(
                (path, analyse) -> {
                    GameReport counted = policy.apply(job.run(path, analyse));
                    writing.ifPresent(file -> file.accept(counted, complete));
                    return accepted.map(file -> file.withoutAccepted(counted)).orElse(counted);
                },
                files -> chosen(files, policy));
        writing.map(Baseline::save)
                .ifPresent(count -> terminal.complain(
                        newBaseline + " now accepts " + count + (count == 1 ? " finding" : " findings")));
        return status;
    }

    Batch.Job job(Policy policy) {
        return (path, analyse) -> analyse.apply(Sources.readGame(path).text()).report(sections());
    }

    Policy policy() {
        return new Policy(
                Optional.ofNullable(config),
                !noConfig,
                select.isEmpty() ? Optional.empty() : Optional.of(rules(select)),
                rules(ignore),
                options.inputs);
    }

    /** An exclusion covers a file that is named too, since a pre-commit hook names every file. */
    List<String> chosen(List<String> files, Policy policy) {
        List<String> kept =
                files.stream().filter(file -> !policy.excludes(file)).toList();
        if (kept.isEmpty() && !files.isEmpty()) {
            terminal.complain("nothing was checked: the configuration excludes every game that was given");
        }
        return shard(kept);
    }

    private static Set<Check> rules(List<String> names) {
        return names.stream()
                .map(name -> Configuration.rule(name.strip(), UserError::new))
                .collect(Collectors.toSet());
    }

    /** Every section. */
    @Command(
            description =
                    "Report everything: findings, properties, types, structure, sub-games and the solution. This is the default.")
    static final class Analyze extends CheckCommand {
        Analyze(Terminal terminal) {
            super(terminal, EnumSet.complementOf(EnumSet.of(Section.ILLUSTRATIONS)));
        }
    }
}
