package gdlanalyze.cli.commands;

import gdlanalyze.analyses.check.SafetyProblem;
import gdlanalyze.analyses.session.Derivations;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.cli.io.Output;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.Standard;
import gdlanalyze.reports.api.Digest;
import gdlanalyze.reports.export.Aiger;
import gdlanalyze.reports.export.Asp;
import gdlanalyze.reports.export.Compiled;
import gdlanalyze.reports.export.DerivedText;
import gdlanalyze.reports.export.Dot;
import gdlanalyze.reports.export.Prolog;
import gdlanalyze.reports.export.RuleText;
import gdlanalyze.reports.export.Souffle;
import gdlanalyze.reports.export.Tptp;
import gdlanalyze.reports.json.JsonReport;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The forms of {@code export}. Each says how it is written, and which options it reads. */
@SuppressWarnings("ImmutableEnumChecker") // Its fields are stateless functions and unmodifiable lists.
enum ExportForm {
    KIF((from, asked) -> text(DerivedText.withDeclarations(from.game(), asked.source, from.declarations()))),
    KIF_TYPES((from, asked) -> kif(from.declarations(), from)),
    TYPES_JSON((from, asked) -> types(from.analysis().report(Set.of(Section.TYPES, Section.STRUCTURE)))),
    GROUND_KIF((from, asked) -> kif(from.ground(), from)),
    INFIX((from, asked) ->
            text(RuleText.infix(Standard.rules(from.game()), from.game().sheet()))),
    SUBGAME((from, asked) -> kif(from.subgame(asked.index), from), "--index"),
    SPEC((from, asked) -> text(from.starterSpec())),
    TACTICS(
            (from, asked) -> text(
                    DerivedText.tactics(from.game(), from.tactics(asked.depth().orElse(1)))),
            "--depth"),
    ASP((from, asked) -> text(Asp.write(from.game()))),
    PROLOG((from, asked) -> text(Prolog.write(from.game()))),
    SOUFFLE((from, asked) -> text(Souffle.write(from.game()))),
    TPTP((from, asked) -> text(Tptp.write(asked.theory(from))), "--query", "--after"),
    DOT(
            (from, asked) -> text(
                    asked.circuit
                            ? Dot.circuit(from.circuit(), from.game().roles())
                            : Dot.dependencies(from.game().sheet())),
            "--circuit"),
    AIGER((from, asked) -> aiger(from.safetyProblem(asked.property())), "--property"),
    CPP((from, asked) -> compiled(Compiled.Language.CPP, from, asked), "--depth"),
    JAVA((from, asked) -> compiled(Compiled.Language.JAVA, from, asked), "--depth");

    /** Does all the analysis, and gives what is then to be written. */
    interface Exporter {
        Output.Content<OutputStream> export(Derivations from, ExportCommand asked);
    }

    /** The names, for the help and the shell's completion. */
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(values()).map(ExportForm::id).iterator();
        }
    }

    final Exporter exporter;
    private final List<String> options;

    ExportForm(Exporter exporter, String... options) {
        this.exporter = exporter;
        this.options = List.of(options);
    }

    static Optional<ExportForm> named(String name) {
        return Stream.of(values())
                .filter(form -> form.id().equalsIgnoreCase(name))
                .findFirst();
    }

    String id() {
        return Digest.name(this);
    }

    /** Whether an option is one that only other forms read. */
    boolean ignores(String option) {
        return !options.contains(option) && Stream.of(values()).anyMatch(form -> form.options.contains(option));
    }

    private static Output.Content<OutputStream> text(String text) {
        return out -> {
            out.write(text.getBytes(StandardCharsets.UTF_8));
            return ExitStatus.CLEAN;
        };
    }

    private static Output.Content<OutputStream> kif(List<SourceRule> rules, Derivations from) {
        return text(RuleText.kif(rules, from.game().sheet()));
    }

    private static Output.Content<OutputStream> compiled(
            Compiled.Language language, Derivations from, ExportCommand asked) {
        return text(Compiled.write(
                language,
                from.circuit(),
                from.game().roles(),
                asked.depth().map(from::steps).orElse(0)));
    }

    private static Output.Content<OutputStream> types(GameReport game) {
        return Output.asText(out -> {
            JsonReport report = new JsonReport(out);
            report.add(game);
            report.finish();
            return ExitStatus.CLEAN;
        });
    }

    private static Output.Content<OutputStream> aiger(SafetyProblem problem) {
        return out -> {
            Aiger.write(problem, out);
            return ExitStatus.CLEAN;
        };
    }
}
