package gdlanalyze.cli.commands;

import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.UserError;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a game's spec. */
final class SpecOptions {
    @Option(
            names = "--spec",
            paramLabel = "FILE",
            description = "Decide the claims of this spec. Default: NAME.spec beside the game NAME.kif.")
    @Nullable
    String specFile;

    @Option(names = "--no-spec", description = "Look for no spec.")
    boolean noSpec;

    void requireConsistent() {
        if (noSpec && specFile != null) {
            throw new UserError("--spec does not go with --no-spec");
        }
    }

    List<String> paths(List<String> games) {
        return games.stream().flatMap(game -> path(game).stream()).toList();
    }

    Optional<SpecFile> of(String game) {
        return path(game).map(path -> new SpecFile(path, Sources.readGame(path).text()));
    }

    private Optional<String> path(String game) {
        return Optional.ofNullable(specFile)
                .or(() -> Optional.of(Sources.specOf(game))
                        .filter(beside -> !noSpec
                                && !game.equals(Sources.STANDARD_INPUT)
                                && !beside.equals(game)
                                && Files.exists(Sources.path(beside), LinkOption.NOFOLLOW_LINKS)));
    }
}
