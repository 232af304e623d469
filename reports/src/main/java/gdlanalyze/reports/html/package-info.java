/**
 * The report as one page that loads nothing else. The entry point is {@link gdlanalyze.reports.html.HtmlReport}. All is drawn here,
 * and the page's script only shows and hides parts of it.
 */
package gdlanalyze.reports.html;
