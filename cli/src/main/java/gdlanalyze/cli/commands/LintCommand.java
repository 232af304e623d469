package gdlanalyze.cli.commands;

import gdlanalyze.analyses.lint.engine.Fixer;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.cli.cache.Cache;
import gdlanalyze.cli.config.Policy;
import gdlanalyze.cli.io.Build;
import gdlanalyze.cli.io.Revision;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.validate.Loaded;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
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

    @Option(
            names = "--since",
            paramLabel = "REV",
            description =
                    "Take only the games changed since this git revision, report only new findings, and compare the play.")
    @Nullable
    String revision;

    @Option(names = "--watch", description = "Check again whenever a game, its spec or the configuration changes.")
    boolean watch;

    private Optional<Since> since = Optional.empty();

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
        if (revision != null && (newBaseline != null || paths.contains(Sources.STANDARD_INPUT))) {
            throw new UserError("--since goes neither with --write-baseline nor with standard input");
        }
        if (!watch) {
            return once();
        }
        if (fix || newBaseline != null || paths.contains(Sources.STANDARD_INPUT)) {
            throw new UserError("--watch goes neither with --fix, nor with --write-baseline, nor with standard input");
        }
        options.settings(terminal::complain);
        return new Watch(
                        terminal,
                        paths,
                        Stream.of(config, baseline, specs.specFile)
                                .filter(Objects::nonNull)
                                .toList())
                .repeat(this::once);
    }

    private int once() {
        since = Optional.ofNullable(revision)
                .map(name -> new Since(
                        new Revision(name),
                        specs::of,
                        game -> Objects.requireNonNullElse(specs.specFile, Sources.specOf(game))));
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
            Lazy<Analysis> analysis = new Lazy<>(() -> analyse.apply(repaired.text()));
            GameReport report = cached(
                    cache,
                    path,
                    repaired.text(),
                    specs.of(path),
                    () -> analysis.get().report(sections()));
            Since.Lint earlier = (name, text, spec) -> cached(
                    cache,
                    name,
                    text,
                    spec,
                    () -> analysis.get().other(name, text).with(spec).report(sections()));
            return since.map(base -> base.news(
                            report,
                            earlier,
                            fast ? Optional.empty() : Optional.of(() -> analyse.apply(repaired.text()))))
                    .orElse(report);
        };
    }

    private static GameReport cached(
            Optional<Cache> cache, String path, String source, Optional<SpecFile> spec, Supplier<GameReport> fresh) {
        return cache.map(kept -> kept.findings(path, source, spec, fresh)).orElseGet(fresh);
    }

    @Override
    List<String> shard(List<String> files) {
        List<String> changed = files.stream()
                .filter(file -> since.map(base -> base.hasChanged(file)).orElse(true))
                .toList();
        if (changed.isEmpty() && !files.isEmpty()) {
            terminal.complain("no game has changed since " + revision);
        }
        return super.shard(changed);
    }

    private Fixer.Result repair(String path, String text, Policy policy) {
        return Fixer.fix(text, Optional.ofNullable(options.dialect), findings -> policy.apply(path, findings));
    }
}
