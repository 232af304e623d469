package gdlanalyze.reports.ci;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.reports.api.Markup;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.api.Wording;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Writes a test suite for each game. Each error and warning is a failed case, what is undecided is a skipped one, and a
 * game with neither has one that passed.
 */
public final class JUnitXml implements ReportWriter {
    private final XMLStreamWriter xml;

    private record Attribute(String name, Object value) {}

    private record Element(String name, List<Attribute> attributes, String text, List<Element> children) {
        Element(String name, String text, Attribute... attributes) {
            this(name, List.of(attributes), text, List.of());
        }
    }

    public JUnitXml(Writer out) throws IOException {
        try {
            this.xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuites");
            xml.writeAttribute("name", "gdl-analyze");
        } catch (XMLStreamException failure) {
            throw cause(failure);
        }
    }

    @Override
    public void add(GameReport game) throws IOException {
        String path = game.path();
        List<Element> parts = new ArrayList<>();
        StringBuilder notes = new StringBuilder(
                Wording.answer(game).map(answer -> answer + "\n").orElse(""));
        for (Finding finding : game.findings()) {
            Diagnostic diagnostic = finding.diagnostic();
            GameReport.Place where = game.place(finding);
            String place = finding.check().id() + " at " + where.span().line() + ":"
                    + where.span().column();
            if (diagnostic.severity() == Severity.NOTE) {
                notes.append(place).append(": ").append(diagnostic.message()).append('\n');
            } else {
                Element failure = new Element(
                        "failure",
                        GitHub.describe(finding, game),
                        new Attribute("type", diagnostic.severity().id()),
                        new Attribute("message", diagnostic.message()));
                parts.add(testCase(
                        path,
                        place,
                        List.of(failure),
                        new Attribute("file", where.path()),
                        new Attribute("line", where.span().line())));
            }
        }
        int failures = parts.size();
        Optional<String> undecided = Wording.undecided(game);
        if (undecided.isPresent()) {
            parts.add(testCase(
                    path,
                    Wording.UNDECIDED,
                    List.of(new Element("skipped", "", new Attribute("message", undecided.get())))));
        } else if (failures == 0) {
            parts.add(testCase(path, "lint", List.of()));
        }
        List<Attribute> totals = new ArrayList<>(totals(path, parts.size(), failures, 0));
        undecided.ifPresent(reason -> totals.add(new Attribute("skipped", 1)));
        if (!notes.isEmpty()) {
            parts.add(new Element("system-out", notes.toString()));
        }
        write(new Element("testsuite", totals, "", parts), "\n  ");
    }

    @Override
    public void addFailure(String path, String message) throws IOException {
        Element failed =
                testCase(path, Wording.FAILED, List.of(new Element("error", "", new Attribute("message", message))));
        write(new Element("testsuite", totals(path, 1, 0, 1), "", List.of(failed)), "\n  ");
    }

    @Override
    public void finish() throws IOException {
        try {
            xml.writeCharacters("\n");
            xml.writeEndElement();
            xml.writeCharacters("\n");
            xml.flush();
        } catch (XMLStreamException failure) {
            throw cause(failure);
        }
    }

    private static List<Attribute> totals(String path, int tests, int failures, int errors) {
        return List.of(
                new Attribute("name", path),
                new Attribute("tests", tests),
                new Attribute("failures", failures),
                new Attribute("errors", errors));
    }

    private static Element testCase(String path, String name, List<Element> outcome, Attribute... more) {
        return new Element(
                "testcase",
                Stream.concat(Stream.of(new Attribute("classname", path), new Attribute("name", name)), Stream.of(more))
                        .toList(),
                "",
                outcome);
    }

    private void write(Element element, String indent) throws IOException {
        try {
            xml.writeCharacters(indent);
            xml.writeStartElement(element.name());
            for (Attribute attribute : element.attributes()) {
                xml.writeAttribute(
                        attribute.name(), Markup.printable(attribute.value().toString()));
            }
            xml.writeCharacters(Markup.printable(element.text()));
            for (Element child : element.children()) {
                write(child, indent + "  ");
            }
            xml.writeCharacters(element.children().isEmpty() ? "" : indent);
            xml.writeEndElement();
        } catch (XMLStreamException failure) {
            throw cause(failure);
        }
    }

    private static IOException cause(XMLStreamException failure) {
        return failure.getCause() instanceof IOException cause ? cause : new IOException(failure);
    }
}
