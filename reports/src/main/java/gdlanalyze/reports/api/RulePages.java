package gdlanalyze.reports.api;

import gdlanalyze.datalog.gdl.Check;

/** The page of each lint rule: a title, what is found and why it matters, a bad example and its repair, in Markdown. */
public final class RulePages {
    private RulePages() {}

    public static String page(Check check) {
        return Resources.read(RulePages.class, "/gdlanalyze/reports/rules/" + check.id() + ".md");
    }

    /** The first paragraph of the page, on one line. */
    public static String summary(Check check) {
        return page(check).split("\n\n", -1)[1].replace('\n', ' ');
    }
}
