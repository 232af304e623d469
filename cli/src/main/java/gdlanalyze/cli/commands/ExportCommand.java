package gdlanalyze.cli.commands;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.SafetyProblem;
import gdlanalyze.analyses.session.Derivations;
import gdlanalyze.analyses.transform.derive.Theory;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.read.Sheets;
import gdlanalyze.datalog.lang.Struct;
import java.nio.file.Files;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes a game, or what was inferred about it, in a form that another program reads. */
@Command(description = "Write the game, or what was inferred, for other programs.")
final class ExportCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    String file = "";

    @Option(
            names = "--to",
            required = true,
            paramLabel = "FORM",
            completionCandidates = ExportForm.Names.class,
            description = "One of: ${COMPLETION-CANDIDATES}.")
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

    @Spec
    CommandSpec spec;

    /** The text of the rules file. */
    String source = "";

    ExportCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        if (depth != null && depth < 1) {
            throw new UserError("--depth must be at least 1");
        }
        ExportForm chosen = ExportForm.named(form)
                .orElseThrow(() ->
                        new UserError("--to: there is no form '" + form + "'; 'gdl-analyze export --help' lists them"));
        spec.commandLine().getParseResult().matchedOptions().stream()
                .map(option -> option.longestName())
                .filter(chosen::ignores)
                .forEach(option -> terminal.complain("warning: " + option + " has no effect on --to " + chosen.id()));
        if (chosen == ExportForm.SPEC && options.output != null && Files.isRegularFile(Sources.path(options.output))) {
            throw new UserError(
                    options.output + ": refusing to write over what may be your own claims; name a new file");
        }
        return withValidGame(file, "exported", (analysis, text) -> {
            source = text;
            return options.writeBytes(terminal, chosen.exporter.export(new Derivations(analysis), this));
        });
    }

    Optional<Integer> depth() {
        return Optional.ofNullable(depth);
    }

    Theory theory(Derivations from) {
        Optional<String> after = Optional.ofNullable(playFile);
        try {
            Struct asked = Sheets.readGroundTerm(query, from.game().sheet());
            return ReplayCommand.blaming(after.orElse(file), () -> from.theory(readPlay(after), asked));
        } catch (IllegalArgumentException bad) {
            throw new UserError("--query must be an atom without variables, or its 'not': " + bad.getMessage());
        }
    }

    Property property() {
        return SafetyProblem.PROPERTIES.stream()
                .filter(known -> known.id().equals(property))
                .findFirst()
                .orElseThrow(() -> new UserError("--property must be one of "
                        + SafetyProblem.PROPERTIES.stream().map(Property::id).toList()));
    }
}
