package gdlanalyze.cli.cache;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.infer.query.Cause;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.engine.LintRules;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.analyses.session.SpecReport;
import gdlanalyze.analyses.session.Standing;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Lowering;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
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
        list(out, List.copyOf(report.spelling().symbols().entrySet()), symbol -> {
            out.writeUTF(symbol.getKey());
            out.writeUTF(symbol.getValue());
        });
        terms(out, report.spelling().lowering().idle().stream().toList());
        terms(out, report.roles());
        list(out, report.findings(), finding -> {
            out.writeUTF(finding.check().id());
            out.writeUTF(finding.diagnostic().severity().name());
            place(out, finding.diagnostic().span(), finding.diagnostic().message());
            witness(out, finding.witness());
            witness(out, finding.contrast());
            list(out, finding.related(), related -> place(out, related.span(), related.message()));
            list(out, finding.causes(), cause -> place(out, cause.span(), cause.message()));
            list(out, finding.fix(), edit -> place(out, edit.span(), edit.text()));
        });
        Standing standing = report.standing().orElseThrow();
        out.writeUTF(standing.summary().name());
        out.writeBoolean(standing.playsWell());
        list(out, standing.properties(), property -> out.writeUTF(property.name()));
        list(out, standing.rules(), rule -> out.writeUTF(rule.id()));
        list(out, report.spec().stream().toList(), spec -> {
            out.writeInt(spec.linesBefore());
            list(out, spec.claims(), claim -> claim(out, claim));
        });
    }

    static GameReport read(DataInputStream in, String path, String source, Optional<SpecFile> spec) throws IOException {
        Spelling spelling = new Spelling(
                Dialect.valueOf(in.readUTF()),
                list(in, () -> Map.entry(in.readUTF(), in.readUTF())).stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
                new Lowering(
                        Optional.empty(), Map.of(), Set.of(), terms(in).stream().findFirst()));
        GameReport report = GameReport.of(
                        path,
                        source,
                        spelling,
                        terms(in),
                        list(
                                in,
                                () -> new Finding(
                                        new Diagnostic(
                                                rule(in), Severity.valueOf(in.readUTF()), span(in), in.readUTF()),
                                        witness(in),
                                        witness(in),
                                        list(in, () -> new Finding.Related(span(in), in.readUTF())),
                                        list(in, () -> new Cause(span(in), in.readUTF())),
                                        list(in, () -> new Finding.Edit(span(in), in.readUTF())))))
                .withStanding(new Standing(
                        Standing.Summary.valueOf(in.readUTF()),
                        in.readBoolean(),
                        list(in, () -> Property.valueOf(in.readUTF())),
                        list(in, () -> rule(in))));
        return list(in, () -> new SpecReport(spec.orElseThrow(), in.readInt(), list(in, () -> claim(in)), false))
                .stream()
                .map(report::with)
                .findFirst()
                .orElse(report);
    }

    private static void claim(DataOutputStream out, SpecReport.Result claim) throws IOException {
        for (String text : List.of(claim.kind().name(), claim.name(), claim.spelled())) {
            out.writeUTF(text);
        }
        out.writeInt(claim.line());
        out.writeBoolean(claim.verdict() instanceof Verdict.Decided);
        if (claim.verdict() instanceof Verdict.Decided decided) {
            out.writeBoolean(decided.holds());
            out.writeUTF(decided.method().name());
            witness(out, decided.witness());
        } else if (claim.verdict() instanceof Verdict.Unknown unknown) {
            out.writeUTF(unknown.stop().kind().name());
            out.writeUTF(unknown.reason());
        }
        out.writeUTF(claim.values());
    }

    private static SpecReport.Result claim(DataInputStream in) throws IOException {
        return new SpecReport.Result(
                Claim.Kind.valueOf(in.readUTF()),
                in.readUTF(),
                in.readUTF(),
                in.readInt(),
                in.readBoolean()
                        ? new Verdict.Decided(in.readBoolean(), Method.valueOf(in.readUTF()), witness(in))
                        : new Verdict.Unknown(new Stop(Stop.Kind.valueOf(in.readUTF()), in.readUTF())),
                in.readUTF());
    }

    private static void witness(DataOutputStream out, Optional<WitnessValidator.Witness> shown) throws IOException {
        list(out, shown.stream().toList(), witness -> {
            list(out, witness.play().moves(), joint -> terms(out, joint));
            out.writeInt(witness.play().loopStart().orElse(-1));
            terms(out, witness.lastState());
            out.writeInt(witness.evidence().role().orElse(-1));
            terms(out, witness.evidence().terms());
        });
    }

    private static Optional<WitnessValidator.Witness> witness(DataInputStream in) throws IOException {
        return list(
                        in,
                        () -> new WitnessValidator.Witness(
                                new Play(list(in, () -> terms(in)), optional(in)),
                                terms(in),
                                new WitnessValidator.Evidence(optional(in), terms(in))))
                .stream()
                .findFirst();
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
