package gdlanalyze.cli.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.play.match.Clocks;
import gdlanalyze.analyses.play.match.Standings;
import gdlanalyze.analyses.play.search.Aid;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.analyses.session.Tournament;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PlayerServerTest {
    // Written as ggp-base does, with symbols that a manager may compare by their case.
    private static final String RULES = """
            ( role Ann ) ( role Bob ) ( init fresh ) ( <= ( legal Ann ( Pick ?x ) ) ( prize ?x ?p ) ) ( legal Bob (noop) )
            ( prize Gold 100 ) ( prize Tin 0 ) ( <= ( next ( got ?x ) ) ( does Ann ( Pick ?x ) ) ) ( <= terminal ( not ( true fresh ) ) )
            ( <= ( goal ?r ?p ) ( role ?r ) ( true ( got ?x ) ) ( prize ?x ?p ) )
            """;

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final PlayerService service =
            new PlayerService(new PlayerService.Options(EnumSet.allOf(Aid.class), 1, 1, Optional.empty()), log::add);
    private PlayerServer server;

    @BeforeEach
    void listen() throws IOException {
        server = new PlayerServer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), service, log::add);
    }

    @AfterEach
    void close() {
        server.close();
        service.close();
    }

    private String exchange(String request) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.address().getPort())) {
            socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
            String answer = new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return answer.substring(9, 13) + answer.substring(answer.indexOf("\r\n\r\n") + 4);
        }
    }

    private String post(String message) throws IOException {
        return exchange("POST / HTTP/1.0\r\nContent-Type: text/acl\r\nContent-Length: " + message.length() + "\r\n\r\n"
                + message);
    }

    private String start(String id, String role) throws IOException {
        return post("( START " + id + " " + role + " (" + RULES + ") 20 20)");
    }

    @Test
    void itPlaysOneMatchAtATimeInTheSpellingThatItWasSent() throws IOException {
        assertThat(exchange("GET /%28+INFO+%29 HTTP/1.0\r\n\r\n"))
                .isEqualTo("200 ((name gdl-analyze) (status available))");
        assertThat(exchange("OPTIONS / HTTP/1.0\r\n\r\n")).isEqualTo("200 ");
        assertThat(post("(preview (" + RULES + ") 20)")).isEqualTo("200 ready");
        assertThat(start("m1", "Ann")).isEqualTo("200 ready");
        assertThat(List.of(start("m2", "Bob"), post("(PLAY m2 NIL)"), post("(STOP m2 NIL)"), post("(ABORT m2)")))
                .containsOnly("200 busy");
        assertThat(post("(INFO)")).contains("busy");
        assertThat(post("( PLAY m1 NIL )")).isEqualTo("200 (Pick Gold)");
        assertThat(post("( STOP m1 ((Pick Gold) (noop)) )")).isEqualTo("200 done");
        assertThat(start("m2", "Bob")).isEqualTo("200 ready");
        assertThat(post("(PLAY m2 NIL)")).isEqualTo("200 (noop)");
        assertThat(post("(ABORT m2)")).isEqualTo("200 aborted");
    }

    @Test
    void aBadMessageGetsItsReasonAndServingGoesOn() throws IOException {
        Map<String, String> reasons = Map.of(
                "",
                "matching brackets",
                "(PLAY m1",
                "matching brackets",
                "(".repeat(100_000),
                "nest more than",
                "(DANCE)",
                "expected INFO",
                "(START m1 Ann (" + RULES + ") soon 5)",
                "a clock in whole seconds",
                "(START m1 Eve (" + RULES + ") 20 20)",
                "Eve is not one of the roles [Ann, Bob]",
                "(START m1 Ann ((role Ann) (<= (legal Ann ?x))) 20 20)",
                "the game is not valid",
                "(START m1 Ann (" + RULES + "(sees Ann light)) 20 20)",
                "hides information");
        for (Map.Entry<String, String> bad : reasons.entrySet()) {
            assertThat(post(bad.getKey())).startsWith("400 error: ").contains(bad.getValue());
        }
        assertThat(post(" ".repeat(PlayerServer.MAX_BYTES + 1))).startsWith("413 ");
        try (Socket dropped =
                new Socket(InetAddress.getLoopbackAddress(), server.address().getPort())) {
            dropped.getOutputStream()
                    .write("POST / HTTP/1.0\r\nContent-Length: 50\r\n\r\n(STA".getBytes(StandardCharsets.UTF_8));
        }
        assertThat(start("m1", "Ann")).isEqualTo("200 ready");
        assertThat(post("(PLAY m1 ((Pick Lead) noop))"))
                .startsWith("400 ")
                .contains("(Pick lead) is not legal for Ann");
        assertThat(post("(PLAY m1 NIL)")).isEqualTo("200 (Pick Gold)");
        assertThat(post("(PLAY m1 ((Pick Tin) noop))")).startsWith("400 ").contains("the game is over");
    }

    @Test
    void theRefereePlaysItOverTheNetwork() {
        Clocks.Timed clocks = new Clocks.Timed(Duration.ofSeconds(20), Duration.ofSeconds(20), Optional.empty());
        URI address = URI.create("http://127.0.0.1:" + server.address().getPort() + "/");
        Standings standings = new Tournament(
                        new Analysis("", RULES, Settings.defaults(), new Workers(1), stage -> {}),
                        List.of(
                                new Tournament.Outside(
                                        "far", game -> new RemotePlayer(address, game, clocks, log::add)),
                                new Tournament.AtRandom("random")),
                        clocks)
                .report(2, match -> {}, log::add)
                .matches()
                .orElseThrow();
        assertThat(standings.matches().get(0).scores()).containsOnly(OptionalInt.of(100));
        assertThat(standings.late(0) + standings.illegal(0)).isZero();
        assertThat(log.stream().filter(line -> line.endsWith(": done"))).hasSize(2);
    }
}
