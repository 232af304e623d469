package gdlanalyze.cli.commands;

import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.cli.protocol.PlayerServer;
import gdlanalyze.cli.protocol.PlayerService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Serves as a general game player until the process is stopped. */
@Command(description = "Play any game for a game manager, by the match protocol over HTTP.")
final class PlayerCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port to listen on; 0 takes a free one. Default: 9147.")
    int port = 9147;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "The address to listen on. Default: the loopback address, for this machine alone.")
    @Nullable
    String host;

    @Option(
            names = "--margin",
            paramLabel = "SECONDS",
            description = "Answer this long before a clock ends. Default: a quarter of it, and 1 at most.")
    @Nullable
    Double margin;

    @Mixin
    AidOptions aids = new AidOptions();

    @Option(names = "--jobs", paramLabel = "N", description = "Threads to use. Default: one for each core.")
    int jobs = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description =
                    "Seed of all random play. Default: another one each time, so that mixed moves cannot be foreseen.")
    long seed = new SplittableRandom().nextLong();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    PlayerCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Options.requireJobs(jobs);
        if (port < 0 || port > 0xFFFF) {
            throw new UserError("--port must be from 0 to 65535");
        }
        InetSocketAddress address = host == null
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), port)
                : new InetSocketAddress(host, port);
        PlayerService.Options how = new PlayerService.Options(
                aids.aids(),
                jobs,
                seed,
                Optional.ofNullable(margin).map(seconds -> Options.duration("--margin", seconds)));
        try (PlayerService service = new PlayerService(how, terminal::complain);
                PlayerServer server = new PlayerServer(address, service, terminal::complain)) {
            terminal.complain("listening on " + server.address().getAddress().getHostAddress() + ":"
                    + server.address().getPort());
            Thread.currentThread().join();
        } catch (IOException failure) {
            throw UserError.about(address.getHostString() + ":" + port, "listen there", failure);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
        return ExitStatus.CLEAN;
    }
}
