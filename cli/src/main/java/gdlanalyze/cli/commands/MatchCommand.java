package gdlanalyze.cli.commands;

import gdlanalyze.analyses.play.match.Clocks;
import gdlanalyze.analyses.play.match.Match;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Tournament;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.cli.protocol.RemotePlayer;
import gdlanalyze.reports.json.PlayFile;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Referees matches of one game. */
@Command(description = "Referee matches, and report the scores, the draw rate and the length of play.")
final class MatchCommand extends BaseCommand {
    private static final String OURS = "gdl-analyze";
    private static final double START_CLOCK = 10;
    private static final double PLAY_CLOCK = 5;
    private static final double MAX_REMOTE_CLOCK = 86_400;

    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    String file = "";

    @Parameters(
            index = "1..*",
            paramLabel = "PLAYER",
            description =
                    "random, uct, gdl-analyze, or the HOST:PORT of another player. They take the roles in rotation. Default: gdl-analyze.")
    List<String> players = new ArrayList<>();

    @Option(names = "--matches", paramLabel = "N", description = "How many matches to play. Default: 20.")
    int matches = 20;

    @Option(
            names = "--play-clock",
            paramLabel = "SECONDS",
            description =
                    "The time for a move. Default: fixed work, which --effort scales; 5 with a start clock or a HOST:PORT.")
    @Nullable
    Double playClock;

    @Option(
            names = "--start-clock",
            paramLabel = "SECONDS",
            description = "The time to prepare. Default: 10, where there are clocks.")
    @Nullable
    Double startClock;

    @Option(
            names = "--save",
            paramLabel = "FOLDER",
            description = "Write each match there as a play that 'replay' reads.")
    @Nullable
    String folder;

    @Mixin
    AidOptions aids = new AidOptions();

    private int saved;

    MatchCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean fails(GameReport game) {
        return super.fails(game)
                || game.matches()
                        .filter(played -> played.count(Match.Ending.FINISHED)
                                < played.matches().size())
                        .isPresent();
    }

    @Override
    public Integer call() {
        if (matches < 1) {
            throw new UserError("--matches must be at least 1");
        }
        if (options.timeLimit != null) {
            throw new UserError("matches have clocks in place of --time-limit; give --start-clock and --play-clock");
        }
        if (options.format.isForCi()) {
            throw new UserError("this command has only the formats text, json and html");
        }
        if (Files.isDirectory(Sources.path(file))) {
            throw new UserError(file + ": this is a folder; name one rules file");
        }
        List<String> names = players.isEmpty() ? List.of(OURS) : players;
        Clocks clocks = clocks(names.stream().anyMatch(name -> name.contains(":")));
        List<Tournament.Entrant> entrants =
                names.stream().map(name -> entrant(name, clocks)).toList();
        Optional<Path> into = Optional.ofNullable(folder).map(this::withRoom);
        return new Batch(
                        this,
                        (path, analyse) -> new Tournament(
                                        analyse.apply(Sources.readGame(path).text()), entrants, clocks)
                                .report(
                                        matches,
                                        match -> into.ifPresent(place -> save(match, place)),
                                        terminal::complain))
                .run(List.of(file));
    }

    private Clocks clocks(boolean remote) {
        if (!remote && playClock == null && startClock == null) {
            return new Clocks.Work(options.effort);
        }
        double start = Objects.requireNonNullElse(startClock, START_CLOCK);
        double play = Objects.requireNonNullElse(playClock, PLAY_CLOCK);
        if (remote && (start % 1 != 0 || play % 1 != 0 || Math.max(start, play) > MAX_REMOTE_CLOCK)) {
            throw new UserError("for a player at HOST:PORT, the clocks must be whole seconds, and a day at most");
        }
        return new Clocks.Timed(
                Options.duration("--start-clock", start), Options.duration("--play-clock", play), Optional.empty());
    }

    private Tournament.Entrant entrant(String name, Clocks clocks) {
        return switch (name) {
            case "random" -> new Tournament.AtRandom(name);
            case "uct" -> new Tournament.Searching(name, Set.of());
            case OURS, "player" -> new Tournament.Searching(name, aids.aids());
            default -> {
                URI address = address(name);
                yield new Tournament.Outside(
                        name, game -> new RemotePlayer(address, game, (Clocks.Timed) clocks, terminal::complain));
            }
        };
    }

    private static URI address(String name) {
        UserError unknown = new UserError("'" + name + "' is no player; give random, uct, " + OURS + " or HOST:PORT");
        try {
            URI address = new URI("http://" + name + "/");
            if (address.getPort() < 1 || address.getPort() > 0xFFFF || !name.equals(address.getAuthority())) {
                throw unknown;
            }
            return address;
        } catch (URISyntaxException malformed) {
            throw unknown;
        }
    }

    /** The folder, which must not hold the plays of earlier matches. */
    private Path withRoom(String name) {
        Path place = Sources.path(name);
        try {
            Files.createDirectories(place);
        } catch (IOException failure) {
            throw UserError.about(name, "make this folder", failure);
        }
        if (Sources.list(place).stream()
                .anyMatch(entry -> entry.getFileName().toString().matches("match-[0-9]+\\.json"))) {
            throw new UserError(name + ": it holds saved matches already; name another folder");
        }
        return place;
    }

    private void save(Match match, Path place) {
        String name =
                String.format(Locale.ROOT, "match-%0" + String.valueOf(matches).length() + "d.json", ++saved);
        Output.replace(
                place.resolve(name).toString(), PlayFile.write(match.play()).getBytes(StandardCharsets.UTF_8));
    }
}
