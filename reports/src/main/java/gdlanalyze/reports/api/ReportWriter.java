package gdlanalyze.reports.api;

import gdlanalyze.analyses.session.GameReport;
import java.io.IOException;

/** Writes the reports of one or more games in some format, each as soon as it is ready. */
public interface ReportWriter {
    void add(GameReport game) throws IOException;

    /** Adds a file that could not be read, or on which the analysis failed. {@code message} names the file too. */
    void addFailure(String path, String message) throws IOException;

    /** Ends the report, and flushes it. */
    void finish() throws IOException;
}
