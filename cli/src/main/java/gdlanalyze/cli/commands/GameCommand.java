package gdlanalyze.cli.commands;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reports some sections for each of the games that its arguments name. */
abstract class GameCommand extends BaseCommand {
    private final Set<Section> sections;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A rules file, a folder to search for games, or - for standard input.")
    List<String> paths = List.of();

    @Option(names = "--shard", paramLabel = "I/N", description = "Take only every Nth game, starting with the Ith.")
    String shard = "1/1";

    @Option(
            names = "--also",
            paramLabel = "FORM=FILE",
            description = "Write the same report in another format too. May be repeated.")
    Map<Options.Format, String> also = new EnumMap<>(Options.Format.class);

    GameCommand(Terminal terminal, Set<Section> sections) {
        super(terminal);
        this.sections = sections;
    }

    @Override
    public Integer call() {
        return run(
                (path, analyse) -> analyse.apply(Sources.readGame(path).text()).report(sections()), this::shard);
    }

    /** {@code choose} picks from the games that were found. */
    int run(Batch.Job job, UnaryOperator<List<String>> choose) {
        return new Batch(this, job).run(paths, choose, also);
    }

    Set<Section> sections() {
        return options.format == Options.Format.HTML || also.containsKey(Options.Format.HTML)
                ? Stream.concat(sections.stream(), Stream.of(Section.ILLUSTRATIONS))
                        .collect(Collectors.toSet())
                : sections;
    }

    List<String> shard(List<String> files) {
        int[] parts = shard.matches("[0-9]{1,6}/[0-9]{1,6}")
                ? Arrays.stream(shard.split("/", -1))
                        .mapToInt(Integer::parseInt)
                        .toArray()
                : new int[2];
        if (parts[0] < 1 || parts[0] > parts[1]) {
            throw new UserError("--shard must be I/N, with I from 1 to N");
        }
        return IntStream.range(0, files.size())
                .filter(i -> i % parts[1] == parts[0] - 1)
                .mapToObj(files::get)
                .toList();
    }

    /** The size of the ground game. */
    @Command(description = "Ground the rules, and report the size of the result.")
    static final class Ground extends GameCommand {
        Ground(Terminal terminal) {
            super(terminal, Set.of(Section.GROUNDING));
        }
    }

    /** The sorts, fluents and moves. */
    @Command(description = "Infer the sorts, and list the fluents and moves that can occur.")
    static final class ListTypes extends GameCommand {
        ListTypes(Terminal terminal) {
            super(terminal, Set.of(Section.TYPES));
        }
    }

    /** The structure, and a little random play. */
    @Command(description = "Find boards, counters, turns, orders, latches and symmetries.")
    static final class FindStructure extends GameCommand {
        FindStructure(Terminal terminal) {
            super(terminal, Set.of(Section.STRUCTURE, Section.SIMULATION));
        }
    }

    /** The sub-games. */
    @Command(description = "Split the game into independent sub-games.")
    static final class Decompose extends GameCommand {
        Decompose(Terminal terminal) {
            super(terminal, Set.of(Section.DECOMPOSITION));
        }
    }

    /** The solution, from the start or from a later state. */
    @Command(description = "Find the scores of best play, a best line, and the value of each move.")
    static final class Solve extends GameCommand {
        @Option(
                names = "--after",
                paramLabel = "PLAY.json",
                description = "Solve the state after this play, not the initial one.")
        @Nullable
        String playFile;

        Solve(Terminal terminal) {
            super(terminal, Set.of(Section.SOLUTION));
        }

        @Override
        public Integer call() {
            Optional<String> after = Optional.ofNullable(playFile);
            Play play = readPlay(after);
            return run(
                    (path, analyse) -> ReplayCommand.blaming(
                            after.orElse(path),
                            () -> analyse.apply(Sources.readGame(path).text()).report(sections(), play)),
                    this::shard);
        }
    }

    /** Statistics of random play. */
    @Command(description = "Play at random: lengths, branching, scores and states a second.")
    static final class Simulate extends GameCommand {
        Simulate(Terminal terminal) {
            super(terminal, Set.of(Section.SIMULATION));
        }
    }
}
