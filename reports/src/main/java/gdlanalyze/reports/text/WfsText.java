package gdlanalyze.reports.text;

import gdlanalyze.analyses.infer.query.WfsReport;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes a well-founded model for people. */
public final class WfsText {
    private static final int ATOM_COLUMN = 13;

    private WfsText() {}

    public static void write(WfsReport report, Writer out, boolean colour) throws IOException {
        Page page = new Page(colour);
        for (int step = 0; step < report.trace().size(); step++) {
            List<String> estimate = report.trace().get(step);
            page.add(Page.Style.BOLD, "I" + step)
                    .tab(5)
                    .add(step % 2 == 0 ? "under" : "over")
                    .tab(ATOM_COLUMN);
            page.flow(estimate.isEmpty() ? List.of("(empty)") : estimate);
        }
        if (!report.trace().isEmpty()) {
            page.end();
        }
        for (WfsReport.Extent relation : report.relations()) {
            page.add(Page.Style.BOLD, relation.name())
                    .add(": " + Page.count(relation.trueCount()) + " true, " + Page.count(relation.undefinedCount())
                            + " undefined")
                    .end();
            if (report.listed()) {
                atoms(page, "  true", relation.trueAtoms());
                atoms(page, "  undefined", relation.undefinedAtoms());
            }
        }
        out.write(page.toString());
    }

    private static void atoms(Page page, String label, List<String> atoms) {
        if (!atoms.isEmpty()) {
            page.add(Page.Style.DIM, label).tab(ATOM_COLUMN).flow(atoms);
        }
    }
}
