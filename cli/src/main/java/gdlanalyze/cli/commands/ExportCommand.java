package gdlanalyze.cli.commands;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.SafetyProblem;
import gdlanalyze.analyses.check.target.Signals;
import gdlanalyze.analyses.session.AnalysisSession;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.Standard;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.export.Aiger;
import gdlanalyze.reports.export.Asp;
import gdlanalyze.reports.export.Compiled;
import gdlanalyze.reports.export.Dot;
import gdlanalyze.reports.export.Exports;
import gdlanalyze.reports.export.Prolog;
import gdlanalyze.reports.export.RuleText;
import gdlanalyze.reports.export.Souffle;
import gdlanalyze.reports.json.JsonReport;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a game, or what was inferred about it, in a form that another program reads. */
@Command(description = "Write the game, or what was inferred, for other programs.")
final class ExportCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    String file = "";

    @Option(
            names = "--to",
            required = true,
            paramLabel = "FORM",
            description =
                    "kif, kif-types, types-json, ground-kif, infix, subgame, tactics, asp, prolog, souffle, tptp, dot, aiger, cpp or java.")
    String form = "";

    @Option(
            names = "--property",
            paramLabel = "NAME",
            description = "For aiger: playability, termination, goals or declarations.")
    String property = "";

    @Option(names = "--index", paramLabel = "N", description = "For subgame: which one, counted from 0.")
    int index = -1;

    @Option(
            names = "--depth",
            paramLabel = "N",
            description = "For tactics, cpp and java: within how many of its own moves a role wins.")
    @Nullable
    Integer depth;

    @Option(
            names = "--query",
            paramLabel = "ATOM",
            description = "For tptp: what to prove, such as '(legal white noop)' or its 'not'.")
    String query = "";

    @Option(names = "--after", paramLabel = "PLAY.json", description = "For tptp: ask about the state after this play.")
    @Nullable
    String playFile;

    @Option(names = "--circuit", description = "For dot: draw the circuit, not the dependencies.")
    boolean circuit;

    ExportCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        if (depth != null && depth < 1) {
            throw new UserError("--depth must be at least 1");
        }
        return withValidGame(file, "exported", (analysis, source) -> switch (form.toLowerCase(Locale.ROOT)) {
            case "aiger" -> aiger(analysis.session(Set.of(Section.PROPERTIES)));
            case "types-json" ->
                options.write(terminal, out -> {
                    JsonReport report = new JsonReport(out);
                    report.add(analysis.report(Set.of(Section.TYPES, Section.STRUCTURE)));
                    report.finish();
                    return ExitStatus.CLEAN;
                });
            default -> print(text(new Exports(analysis, source)));
        });
    }

    private String text(Exports exports) {
        return switch (form.toLowerCase(Locale.ROOT)) {
            case "kif" -> exports.withDeclarations();
            case "kif-types" -> exports.declarations();
            case "ground-kif" -> exports.ground();
            case "infix" ->
                RuleText.infix(Standard.rules(exports.game()), exports.game().sheet());
            case "subgame" -> exports.subgame(index, options.settings(terminal::complain));
            case "tactics" -> exports.tactics(depth == null ? 1 : depth);
            case "asp" -> Asp.write(exports.game());
            case "prolog" -> Prolog.write(exports.game());
            case "souffle" -> Souffle.write(exports.game());
            case "tptp" -> tptp(exports);
            case "dot" ->
                circuit ? exports.circuit() : Dot.dependencies(exports.game().sheet());
            case "cpp" -> exports.compiled(Compiled.Language.CPP, depth == null ? 0 : depth);
            case "java" -> exports.compiled(Compiled.Language.JAVA, depth == null ? 0 : depth);
            default ->
                throw new UserError("--to: there is no form '" + form + "'; 'gdl-analyze export --help' lists them");
        };
    }

    private String tptp(Exports exports) {
        Optional<String> after = Optional.ofNullable(playFile);
        try {
            Struct asked = KifReader.readGroundTerm(query);
            return ReplayCommand.blaming(after.orElse(file), () -> exports.theory(readPlay(after), asked));
        } catch (IllegalArgumentException bad) {
            throw new UserError("--query must be an atom without variables, or its 'not': " + bad.getMessage());
        }
    }

    private int aiger(AnalysisSession session) {
        Property chosen = SafetyProblem.PROPERTIES.stream()
                .filter(known -> known.id().equals(property))
                .findFirst()
                .orElseThrow(() -> new UserError("--property must be one of "
                        + SafetyProblem.PROPERTIES.stream().map(Property::id).toList()));
        SafetyProblem problem = SafetyProblem.of(
                session.game(), Signals.of(session.circuit().orStop(), session.machine()), chosen, session.budget());
        return options.writeBytes(terminal, out -> {
            Aiger.write(problem, out);
            return ExitStatus.CLEAN;
        });
    }
}
