package gdlanalyze.cli.commands;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.cli.io.ProgressLine;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.reports.json.PlayFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import picocli.CommandLine.Mixin;

/** A command with the shared options. */
abstract class BaseCommand implements Callable<Integer> {
    final Terminal terminal;

    @Mixin
    Options options = new Options();

    BaseCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Runs a job on one game, unless that is not valid: then its errors go to standard error. A limit becomes an error for the user. */
    int withValidGame(String file, String action, BiFunction<Analysis, String, Integer> job) {
        Settings settings = options.settings(terminal::complain);
        try (Workers workers = new Workers(options.jobs);
                ProgressLine progress = new ProgressLine(terminal)) {
            options.inputs.add(file);
            String source = Sources.readGame(file).text();
            Analysis analysis =
                    new Analysis(file, source, settings, workers, stage -> progress.set(file + ": " + stage));
            if (analysis.loaded().game().isEmpty()) {
                return complainOfErrors(file, analysis.loaded());
            }
            Attempt<Integer> status = Attempt.of(() -> job.apply(analysis, source));
            status.result()
                    .flatMap(done -> analysis.doubt())
                    .ifPresent(doubt -> terminal.complain(
                            file + ": warning: the result may differ from the game, because " + doubt));
            return status.result()
                    .orElseThrow(() -> new UserError(file + ": not " + action + ": stopped because "
                            + status.failure().orElseThrow()));
        } catch (Refusal refusal) {
            throw new UserError(file + ": not " + action + ": " + refusal.getMessage());
        }
    }

    /** The empty play, if no file is named. */
    Play readPlay(Optional<String> playFile) {
        playFile.ifPresent(options.inputs::add);
        return playFile.map(name -> ReplayCommand.blaming(name, () -> PlayFile.parse(Sources.read(name))))
                .orElse(Play.of(List.of()));
    }

    /** Whether the report on a game gives exit status 1. */
    boolean fails(GameReport game) {
        return game.findings().stream()
                        .anyMatch(finding ->
                                options.failOn.isMetBy(finding.diagnostic().severity()))
                // An invalid game has no roles, and nothing is decided about it even if a baseline accepts its errors.
                || (requiresProof()
                        && (!game.undecided().isEmpty() || game.roles().isEmpty()));
    }

    /** What the format needs, in a report that has no sections. */
    Set<Section> illustrations() {
        return options.format == Options.Format.HTML ? Set.of(Section.ILLUSTRATIONS) : Set.of();
    }

    boolean requiresProof() {
        return false;
    }

    /** The files that are read beside some games, and so must not be written over. */
    List<String> otherInputs(List<String> games) {
        return List.of();
    }

    int complainOfErrors(String file, Loaded loaded) {
        loaded.problems().stream()
                .filter(Diagnostic::isError)
                .forEach(error -> terminal.complain(
                        file + ":" + error.span().line() + ":" + error.span().column() + ": " + error.message()));
        return ExitStatus.FINDINGS;
    }

    /** Writes a result where the user asked for it. */
    int print(String text) {
        return options.write(terminal, out -> {
            out.write(text);
            return ExitStatus.CLEAN;
        });
    }
}
