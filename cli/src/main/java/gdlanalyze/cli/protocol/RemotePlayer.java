package gdlanalyze.cli.protocol;

import gdlanalyze.analyses.play.match.Clocks;
import gdlanalyze.analyses.play.match.Player;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.Standard;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.export.RuleText;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A player in another program, as a game manager sees it. */
public final class RemotePlayer implements Player {
    private static final int MAX_ANSWER = 1 << 20;
    // No rule can name it, so it stands for an answer that is no move at all.
    private static final Struct NO_MOVE = Struct.of("");

    private final URI address;
    private final Clocks.Timed clocks;
    private final Consumer<String> log;
    private final RuleSheet sent;
    private final List<Struct> roles;
    private final MoveSpelling spelling;
    private String id = "";

    /** The clocks must be whole seconds. It is sent the game in standard prefix form, whatever the dialect. */
    public RemotePlayer(URI address, Game game, Clocks.Timed clocks, Consumer<String> log) {
        this.address = address;
        this.clocks = clocks;
        this.log = log;
        this.sent =
                KifReader.read(RuleText.kif(Standard.rules(game), game.sheet())).sheet();
        this.roles = game.roles();
        this.spelling = new MoveSpelling(sent);
    }

    @Override
    public boolean start(int role) {
        id = "m" + UUID.randomUUID().toString().replace("-", "");
        Optional<String> answer = send(
                String.format(
                        Locale.ROOT,
                        "(START %s %s (%s) %d %d)",
                        id,
                        sent.spell(roles.get(role)),
                        sent.forms().stream().map(Form::written).collect(Collectors.joining(" ")),
                        clocks.start().toSeconds(),
                        clocks.play().toSeconds()),
                clocks.start().plus(clocks.play()));
        answer.filter(word -> !word.equalsIgnoreCase("ready"))
                .ifPresent(word -> log.accept(address.getAuthority() + " answered START with: " + word));
        return answer.filter("ready"::equalsIgnoreCase).isPresent();
    }

    @Override
    public Optional<Struct> play(Optional<List<Struct>> last) {
        return send("(PLAY " + id + " " + last.map(this::written).orElse("NIL") + ")", clocks.play())
                .map(answer -> {
                    try {
                        return KifReader.readGroundTerm(answer);
                    } catch (IllegalArgumentException unreadable) {
                        return NO_MOVE;
                    }
                });
    }

    @Override
    public void stop(Optional<List<Struct>> last) {
        send(last.map(joint -> "(STOP " + id + " " + written(joint) + ")").orElse("(ABORT " + id + ")"), clocks.play());
    }

    private String written(List<Struct> joint) {
        return joint.stream().map(spelling::of).collect(Collectors.joining(" ", "(", ")"));
    }

    /** Most players speak HTTP/1.0 and close each connection, which this client expects and the newer one in the JDK does not. */
    private Optional<String> send(String message, Duration patience) {
        byte[] bytes = message.getBytes(StandardCharsets.UTF_8);
        try {
            HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
            try {
                connection.setConnectTimeout((int) patience.toMillis());
                connection.setReadTimeout((int) patience.toMillis());
                connection.setInstanceFollowRedirects(false);
                connection.setRequestProperty("Content-Type", PlayerServer.CONTENT_TYPE);
                connection.setRequestProperty("Connection", "close");
                connection.setDoOutput(true);
                // This also keeps a message from being sent twice.
                connection.setFixedLengthStreamingMode(bytes.length);
                connection.getOutputStream().write(bytes);
                return Optional.of(
                        new String(connection.getInputStream().readNBytes(MAX_ANSWER), StandardCharsets.UTF_8).strip());
            } finally {
                connection.disconnect();
            }
        } catch (IOException failure) {
            log.accept(address.getAuthority() + " did not answer: "
                    + (failure instanceof UnknownHostException ? "no such host" : failure.getMessage()));
            return Optional.empty();
        }
    }
}
