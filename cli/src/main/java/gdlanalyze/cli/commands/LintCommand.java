package gdlanalyze.cli.commands;

import gdlanalyze.analyses.lint.engine.Fixer;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.cli.cache.Cache;
import gdlanalyze.cli.config.Policy;
import gdlanalyze.cli.io.Build;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.validate.Loaded;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The findings alone, with a cache and safe repairs. */
@Command(description = "Report the findings alone, for CI.")
final class LintCommand extends CheckCommand {
    @Option(names = "--fast", description = "Check the text only, without play.")
    boolean fast;

    @Option(names = "--fix", description = "Make the safe repairs in the files, and report what is left.")
    boolean fix;

    @Option(names = "--diff", description = "Show the safe repairs as a diff, and change nothing.")
    boolean diff;

    @Option(
            names = "--cache-dir",
            paramLabel = "DIR",
            description = "Keep the cache here, not in the user's cache folder.")
    @Nullable
    String cacheFolder;

    @Option(names = "--no-cache", description = "Neither read nor write the cache.")
    boolean noCache;

    LintCommand(Terminal terminal) {
        super(terminal, Set.of(Section.FINDINGS));
    }

    @Override
    public Integer call() {
        if (fix && (diff || paths.contains(Sources.STANDARD_INPUT))) {
            throw new UserError("--fix changes files, so it goes neither with --diff nor with standard input");
        }
        if (requireProof && (fast || diff)) {
            throw new UserError("--require-proof needs play, so it goes neither with --fast nor with --diff");
        }
        if (diff && !also.isEmpty()) {
            throw new UserError("--diff prints no report, so it does not go with --also");
        }
        if (!diff) {
            return super.call();
        }
        Policy policy = policy();
        Optional.ofNullable(baseline).ifPresent(options.inputs::add);
        AtomicInteger invalid = new AtomicInteger(ExitStatus.CLEAN);
        int changed = new Rewriting(this, files -> chosen(files, policy)).diff(paths, (path, text) -> {
            Loaded loaded = Loaded.from(text, Optional.ofNullable(options.dialect));
            if (loaded.game().isEmpty()) {
                invalid.set(complainOfErrors(path, loaded));
            }
            return repair(path, text, policy).text();
        });
        return Math.max(changed, invalid.get());
    }

    @Override
    Set<Section> sections() {
        return fast ? Set.of(Section.TEXT_FINDINGS) : super.sections();
    }

    @Override
    Batch.Job job(Policy policy) {
        // Under a clock, the findings depend on the machine.
        boolean usable = !noCache && options.timeLimit == null && sections().equals(Set.of(Section.FINDINGS));
        Optional<Cache> cache = !usable
                ? Optional.empty()
                : Build.identity()
                        .map(build -> new Cache(
                                cacheFolder == null ? Cache.defaultFolder() : Sources.path(cacheFolder),
                                String.join(
                                        " ",
                                        build,
                                        options.engine.name(),
                                        String.valueOf(options.seed),
                                        String.valueOf(options.effort),
                                        String.valueOf(options.dialect))));
        return (path, analyse) -> {
            Sources.Text file = Sources.readGame(path);
            Fixer.Result repaired = fix ? repair(path, file.text(), policy) : new Fixer.Result(file.text(), 0);
            if (repaired.fixed() > 0) {
                Rewriting.replace(path, file, repaired.text());
                terminal.complain(
                        path + ": made " + repaired.fixed() + (repaired.fixed() == 1 ? " repair" : " repairs"));
            }
            Supplier<GameReport> fresh = () -> analyse.apply(repaired.text()).report(sections());
            return cache.map(kept -> kept.findings(path, repaired.text(), fresh))
                    .orElseGet(fresh);
        };
    }

    private Fixer.Result repair(String path, String text, Policy policy) {
        return Fixer.fix(text, Optional.ofNullable(options.dialect), findings -> policy.apply(path, findings));
    }
}
