package gdlanalyze.cli.play;

import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.Questions;
import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.analyses.session.SpecReport;
import gdlanalyze.cli.io.Inputs;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.reports.json.PlayFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Supplier;

/**
 * The files that {@code play} reads and writes.
 *
 * @param analyse reads the rules afresh
 */
public record PlayFiles(String game, String spec, Supplier<Analysis> analyse, Inputs inputs) {
    /**
     * The rules as they are now.
     *
     * @throws UserError with their first error, if they are not valid
     */
    Analysis rules() {
        Analysis analysis = analyse.get();
        analysis.loaded().problems().stream()
                .filter(Diagnostic::isError)
                .findFirst()
                .ifPresent(error -> {
                    throw new UserError(game + ":" + error.span().line() + ":"
                            + error.span().column() + ": " + error.message());
                });
        return analysis;
    }

    /** The play with this number, counted from 1. */
    Play load(String file, int number) {
        try {
            List<Play> plays = PlayFile.parseAll(Sources.read(file));
            if (number < 1 || number > plays.size()) {
                throw new UserError(file + ": its plays are numbered from 1 to " + plays.size());
            }
            return plays.get(number - 1);
        } catch (IllegalPlay malformed) {
            throw new UserError(file + ": " + malformed.getMessage());
        }
    }

    /** Only an earlier play is written over. */
    void save(String file, Play play) {
        inputs.requireOther(file);
        try {
            if (Files.isRegularFile(Sources.path(file))) {
                PlayFile.parse(Sources.read(file));
            }
        } catch (IllegalPlay other) {
            throw new UserError(file + ": refusing to write over a file that is not a play");
        }
        Output.replace(file, PlayFile.write(play).getBytes(StandardCharsets.UTF_8));
    }

    /** Adds a claim to the spec, unless the spec would then not be valid or already has its name. Gives its verdict. */
    SpecReport.Result append(String claim, Analysis rules) {
        Sources.Text old = Files.exists(Sources.path(spec))
                ? Sources.readGame(spec)
                : new Sources.Text("", StandardCharsets.UTF_8);
        String end = new SourceText(old.text()).lineEnd();
        String text = old.text() + (old.text().isEmpty() || old.text().endsWith(end) ? "" : end) + claim + end;
        SpecReport.Result added = new Questions(rules).decideLast(new SpecFile(spec, text));
        if (!old.encoding().newEncoder().canEncode(text)) {
            throw new UserError(spec + ": its encoding cannot hold the claim");
        }
        Output.replace(spec, text.getBytes(old.encoding()));
        return added;
    }
}
