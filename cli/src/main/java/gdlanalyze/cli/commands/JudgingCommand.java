package gdlanalyze.cli.commands;

import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that decides properties, and so may leave some undecided. */
abstract class JudgingCommand extends GameCommand {
    @Option(names = "--require-proof", description = "Exit 1 if a property, a claim or a lint rule is left undecided.")
    boolean requireProof;

    @Option(
            names = "--spec",
            paramLabel = "FILE",
            description = "Decide the claims of this spec. Default: NAME.spec beside the game NAME.kif.")
    @Nullable
    String specFile;

    @Option(names = "--no-spec", description = "Look for no spec.")
    boolean noSpec;

    JudgingCommand(Terminal terminal, Set<Section> sections) {
        super(terminal, sections);
    }

    @Override
    boolean requiresProof() {
        return requireProof;
    }

    @Override
    int run(Batch.Job job, UnaryOperator<List<String>> choose) {
        if (noSpec && specFile != null) {
            throw new UserError("--spec does not go with --no-spec");
        }
        return super.run(
                (path, analyse) -> job.run(path, text -> analyse.apply(text).with(spec(path))), choose);
    }

    @Override
    List<String> otherInputs(List<String> games) {
        return games.stream().flatMap(game -> specPath(game).stream()).toList();
    }

    Optional<SpecFile> spec(String game) {
        return specPath(game)
                .map(path -> new SpecFile(path, Sources.readGame(path).text()));
    }

    private Optional<String> specPath(String game) {
        return Optional.ofNullable(specFile)
                .or(() -> Optional.of(Sources.specOf(game))
                        .filter(beside -> !noSpec
                                && !game.equals(Sources.STANDARD_INPUT)
                                && !beside.equals(game)
                                && Files.exists(Sources.path(beside), LinkOption.NOFOLLOW_LINKS)));
    }
}
