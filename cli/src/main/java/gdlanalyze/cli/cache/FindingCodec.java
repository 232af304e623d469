package gdlanalyze.cli.cache;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.engine.LintRules;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Standing;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The findings of a game as bytes. Only the build that wrote them reads them, so the form may change freely. */
final class FindingCodec {
    @FunctionalInterface
    private interface Put<T> {
        void put(T value) throws IOException;
    }

    @FunctionalInterface
    private interface Get<T> {
        T get() throws IOException;
    }

    private FindingCodec() {}

    static void write(GameReport report, DataOutputStream out) throws IOException {
        out.writeUTF(report.dialect().name());
        terms(out, report.roles());
        list(out, report.findings(), finding -> {
            out.writeUTF(finding.check().id());
            out.writeUTF(finding.diagnostic().severity().name());
            place(out, finding.diagnostic().span(), finding.diagnostic().message());
            for (Optional<WitnessValidator.Witness> play : List.of(finding.witness(), finding.contrast())) {
                list(out, play.stream().toList(), witness -> {
                    list(out, witness.play().moves(), joint -> terms(out, joint));
                    out.writeInt(witness.play().loopStart().orElse(-1));
                    terms(out, witness.lastState());
                    out.writeInt(witness.evidence().role().orElse(-1));
                    terms(out, witness.evidence().terms());
                });
            }
            list(out, finding.related(), related -> place(out, related.span(), related.message()));
            list(out, finding.fix(), edit -> place(out, edit.span(), edit.text()));
        });
        Standing standing = report.standing().orElseThrow();
        out.writeUTF(standing.summary().name());
        list(out, standing.properties(), property -> out.writeUTF(property.name()));
        list(out, standing.rules(), rule -> out.writeUTF(rule.id()));
    }

    static GameReport read(DataInputStream in, String path, String source) throws IOException {
        Get<WitnessValidator.Witness> witness = () -> new WitnessValidator.Witness(
                new Play(list(in, () -> terms(in)), optional(in)),
                terms(in),
                new WitnessValidator.Evidence(optional(in), terms(in)));
        return GameReport.of(
                        path,
                        source,
                        Dialect.valueOf(in.readUTF()),
                        terms(in),
                        list(
                                in,
                                () -> new Finding(
                                        new Diagnostic(
                                                rule(in), Severity.valueOf(in.readUTF()), span(in), in.readUTF()),
                                        list(in, witness).stream().findFirst(),
                                        list(in, witness).stream().findFirst(),
                                        list(in, () -> new Finding.Related(span(in), in.readUTF())),
                                        list(in, () -> new Finding.Edit(span(in), in.readUTF())))))
                .withStanding(new Standing(
                        Standing.Summary.valueOf(in.readUTF()),
                        list(in, () -> Property.valueOf(in.readUTF())),
                        list(in, () -> rule(in))));
    }

    private static void place(DataOutputStream out, Span span, String text) throws IOException {
        for (int number : new int[] {span.line(), span.column(), span.endLine(), span.endColumn()}) {
            out.writeInt(number);
        }
        out.writeUTF(text);
    }

    private static Check rule(DataInputStream in) throws IOException {
        return LintRules.named(in.readUTF()).orElseThrow(() -> new IOException("no such rule"));
    }

    private static Span span(DataInputStream in) throws IOException {
        return new Span(in.readInt(), in.readInt(), in.readInt(), in.readInt());
    }

    private static OptionalInt optional(DataInputStream in) throws IOException {
        return IntStream.of(in.readInt()).filter(number -> number >= 0).findFirst();
    }

    private static void terms(DataOutputStream out, List<Struct> terms) throws IOException {
        list(out, terms, term -> out.writeUTF(term.toString()));
    }

    private static List<Struct> terms(DataInputStream in) throws IOException {
        return list(in, () -> KifReader.readGroundTerm(in.readUTF()));
    }

    private static <T> void list(DataOutputStream out, List<T> values, Put<T> put) throws IOException {
        out.writeInt(values.size());
        for (T value : values) {
            put.put(value);
        }
    }

    private static <T> List<T> list(DataInputStream in, Get<T> get) throws IOException {
        List<T> values = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            values.add(get.get());
        }
        return values;
    }
}
