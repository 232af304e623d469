package gdlanalyze.reports.support;

import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.reports.api.ReportWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.EnumSet;
import java.util.function.Function;

/** Analyses a game for a test, and writes the report. */
public final class Reports {
    /** Opens a report. */
    @FunctionalInterface
    public interface Format {
        ReportWriter open(Writer out) throws IOException;
    }

    private Reports() {}

    public static String write(Format format, String source, double effort, Function<Analysis, GameReport> job) {
        StringWriter out = new StringWriter();
        Settings settings = Settings.defaults().withEffort(effort);
        try (Workers workers = new Workers(1)) {
            ReportWriter writer = format.open(out);
            writer.add(job.apply(new Analysis("game.kif", source, settings, workers, stage -> {})));
            writer.finish();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return out.toString();
    }

    public static GameReport everything(Analysis analysis) {
        return analysis.report(EnumSet.allOf(Section.class));
    }
}
