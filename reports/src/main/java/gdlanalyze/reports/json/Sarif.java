package gdlanalyze.reports.json;

import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.reports.api.Fingerprints;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.api.Wording;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** Collects the findings for a SARIF log, and keeps as much of them as GitHub's code scanning accepts, the gravest first. */
public final class Sarif implements ReportWriter {
    private static final Limits GITHUB = new Limits(5000, 1000, 10_000_000);

    /** The most results, steps of one result's code flows, and bytes after compression. */
    record Limits(int results, int steps, int bytes) {}

    private final Writer out;
    private final String version;
    private final UnaryOperator<String> relative;
    private final Limits limits;
    private final List<SarifLog.Result> results = new ArrayList<>();
    private final List<SarifLog.Notice> notices = new ArrayList<>();

    /** {@code relative} gives a path from the root of the repository. */
    public Sarif(Writer out, String version, UnaryOperator<String> relative) {
        this(out, version, relative, GITHUB);
    }

    Sarif(Writer out, String version, UnaryOperator<String> relative, Limits limits) {
        this.out = out;
        this.version = version;
        this.relative = relative;
        this.limits = limits;
    }

    @Override
    public void add(GameReport game) {
        String path = relative.apply(game.path());
        Iterator<String> fingerprints = Fingerprints.of(game).iterator();
        game.findings()
                .forEach(finding -> results.add(new SarifLog.Found(game, relative, finding, fingerprints.next())));
        Wording.answer(game)
                .ifPresent(answer -> notices.add(new SarifLog.Notice(Optional.of(path), Severity.NOTE, answer)));
        Wording.undecided(game)
                .ifPresent(what -> notices.add(new SarifLog.Notice(Optional.of(path), Severity.WARNING, what)));
    }

    @Override
    public void addFailure(String path, String message) {
        results.add(new SarifLog.Failed(relative.apply(path), message));
        notices.add(new SarifLog.Notice(Optional.of(relative.apply(path)), Severity.ERROR, message));
    }

    @Override
    public void finish() throws IOException {
        results.sort(Comparator.comparing(SarifLog.Result::severity).thenComparing(SarifLog.Found.class::isInstance));
        int kept = Math.min(results.size(), limits.results());
        int steps = limits.steps();
        String log = log(kept, steps);
        while (kept > 0 && compressedSize(log) > limits.bytes()) {
            // A finding matters more than the middle of another's play.
            if (steps > SarifLog.FEWEST_STEPS) {
                steps = Math.max(SarifLog.FEWEST_STEPS, steps / 10);
            } else {
                kept /= 2;
            }
            log = log(kept, steps);
        }
        out.write(log);
        out.flush();
    }

    private String log(int kept, int steps) throws IOException {
        List<SarifLog.Notice> all = new ArrayList<>(notices);
        if (kept < results.size()) {
            String lost = results.subList(kept, results.size()).stream()
                    .collect(Collectors.groupingBy(SarifLog.Result::severity, TreeMap::new, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .map(count -> count.getKey().id() + "s: " + count.getValue())
                    .collect(Collectors.joining(", "));
            all.add(
                    0,
                    new SarifLog.Notice(
                            Optional.empty(),
                            Severity.WARNING,
                            "to stay within GitHub's limits, this log leaves out " + (results.size() - kept) + " of "
                                    + results.size() + " results (" + lost + "); --format json has them all"));
        }
        StringWriter text = new StringWriter();
        new SarifLog(text, steps).write(version, results.subList(0, kept), all);
        return text.toString();
    }

    private static int compressedSize(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            zipped.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.size();
    }
}
