package gdlanalyze.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gdlanalyze.cli.io.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Drives the built server through each feature. The time limit only keeps a missing answer from hanging the build. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LanguageServerIT {
    private static final String ABLE = """
            {`initializationOptions`: {`showsPages`: true}, `capabilities`: {`window`: {`workDoneProgress`: true},
             `workspace`: {`workspaceEdit`: {`documentChanges`: true}, `codeLens`: {`refreshSupport`: true}}}}""";

    /** The same game in two dialects: a counter that is stuck at 2, since one step is missing from its table. */
    enum Game {
        PREFIX(
                "kif",
                """
                (role solo)
                (init (height 0))
                (step 0 1) (step 1 2)
                (step 3 4)
                (<= (legal solo (climb ?to)) (true (height ?from)) (step ?from ?to))
                (<= (next (height ?to)) (does solo (climb ?to)))
                (<= top (true (height 4)))
                (<= terminal top)
                (<= (goal solo 100) top)
                """,
                "(<= (never low) (true (height 0)) terminal)\n(<= (sometimes two) (true (height 2)))\n",
                "height 4",
                "height ?to",
                "(<= (odd ?x) (true (height ",
                "(<= spare top top)",
                "?from"),
        EPILOG(
                "hrf",
                """
                role(solo)
                init(height(0))
                init(control(solo))
                step(0,1) step(1,2)
                step(3,4)
                legal(climb(To)) :- height(From) & step(From,To)
                climb(To) :: height(From) ==> ~height(From) & height(To)
                top :- height(4)
                terminal :- top
                goal(solo,100) :- top
                """,
                "never(low) :- height(0) & terminal\nsometimes(two) :- height(2)\n",
                "height(4",
                "height(To",
                "odd(X) :- height(",
                "spare :- top & top",
                "From");

        final String extension;
        final String rules;
        final String spec;
        final String reading;
        final String setting;
        final String unfinished;
        final String sloppy;
        final String variable;

        Game(
                String extension,
                String rules,
                String spec,
                String reading,
                String setting,
                String unfinished,
                String sloppy,
                String variable) {
            this.extension = extension;
            this.rules = rules;
            this.spec = spec;
            this.reading = reading;
            this.setting = setting;
            this.unfinished = unfinished;
            this.sloppy = sloppy;
            this.variable = variable;
        }
    }

    @TempDir
    static Path logs;

    private static Client client;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws IOException {
        client = new Client(logs);
        client.initialize(ABLE);
    }

    @AfterAll
    static void stop() throws Exception {
        try (Client ending = client) {
            ending.request("shutdown", Map.of());
            ending.tell("exit", Map.of());
            assertThat(ending.exitStatus()).isZero();
            assertThat(ending.log()).isEmpty();
        }
    }

    @AfterEach
    void closeAll() throws IOException {
        for (Path file : Sources.list(folder)) {
            client.tell(
                    "textDocument/didClose",
                    Map.of("textDocument", Map.of("uri", file.toUri().toString())));
        }
        client.received().clear();
    }

    private Buffer open(Game game) throws IOException {
        return open("a game." + game.extension, game.rules);
    }

    private Buffer open(String name, String text) throws IOException {
        return new Buffer(client, folder.resolve(name), text);
    }

    private static JsonNode lenses(Buffer buffer) throws IOException {
        JsonNode lenses = buffer.ask("codeLens");
        while (lenses.isEmpty()) {
            client.await(message -> message.path("method").asText().equals("workspace/codeLens/refresh"));
            client.received().clear();
            lenses = buffer.ask("codeLens");
        }
        return lenses;
    }

    private static JsonNode actions(Buffer buffer, String at) throws IOException {
        return buffer.ask("codeAction", at, Map.of("context", Map.of("diagnostics", List.of())))
                .get("result");
    }

    @ParameterizedTest
    @EnumSource
    void aDeadlockIsFoundExplainedShownAndRepaired(Game game) throws IOException {
        Buffer buffer = open(game);
        assertThat(buffer.diagnostics(any -> true).findValuesAsText("code")).doesNotContain("deadlock");
        JsonNode deadlock = buffer.diagnostic("deadlock");
        assertThat(deadlock.get("severity").asInt()).isEqualTo(1);
        buffer.diagnostics(all ->
                all.findValuesAsText("message").stream().anyMatch(message -> message.startsWith("likeliest cause")));

        client.await(message -> message.at("/params/value/kind").asText().equals("end"));
        assertThat(client.received())
                .map(message -> message.at("/params/value/message").asText())
                .contains("searching for repairs");
        JsonNode lenses = lenses(buffer);
        assertThat(lenses.findValuesAsText("title"))
                .contains("deadlock: show a play of 2 moves")
                .first()
                .asString()
                .startsWith("This game is broken");
        JsonNode lens = lenses.valueStream()
                .map(one -> one.get("command"))
                .filter(one -> one.get("title").asText().startsWith("deadlock"))
                .findFirst()
                .orElseThrow();
        assertThat(client.request("workspace/executeCommand", lens)
                        .at("/result/html")
                        .asText())
                .contains("Now solo has no legal move");

        JsonNode repair = actions(buffer, buffer.lineOf(deadlock)).get(0);
        assertThat(repair.get("title").asText()).startsWith("Repair line").contains("(proved");
        buffer.applyOwn(repair.get("edit"));
        assertThat(client.request("workspace/executeCommand", lens)
                        .at("/error/message")
                        .asText())
                .contains("has changed");
        assertThat(lenses(buffer).at("/0/command/title").asText()).startsWith("This game is sound");
    }

    @ParameterizedTest
    @EnumSource
    void namesLeadToTheirRules(Game game) throws IOException {
        Buffer buffer = open(game);
        assertThat(buffer.ask("hover", game.reading).at("/contents/value").asText())
                .startsWith("fluent height: ")
                .contains("argument 1 is, in play, among 0, 1, 2");
        assertThat(buffer.ask("definition", game == Game.PREFIX ? "terminal t^op" : ":- t^op"))
                .map(buffer::lineOf)
                .singleElement()
                .asString()
                .contains(game.reading);
        assertThat(buffer.ask("definition", game.reading))
                .map(buffer::lineOf)
                .anyMatch(line -> line.contains("init"))
                .anyMatch(line -> line.contains(game.setting))
                .noneMatch(line -> line.contains("top"));
        assertThat(buffer.ask("definition", game.setting))
                .map(buffer::lineOf)
                .anyMatch(line -> line.contains(game.reading))
                .noneMatch(line -> line.contains("init"));
        assertThat(buffer.ask("references", "top", Map.of("context", Map.of("includeDeclaration", false)))
                        .get("result"))
                .map(buffer::at)
                .containsExactly("top", "top");
        assertThat(buffer.ask("documentHighlight", game.variable))
                .map(buffer::at)
                .containsExactly(game.variable, game.variable);
        assertThat(buffer.ask("documentSymbol").findValuesAsText("name"))
                .containsSubsequence("role", "init height", "step", "legal climb", "top", "terminal", "goal")
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @EnumSource
    void aSpecIsCheckedAndRenamedWithItsGame(Game game) throws IOException {
        Buffer buffer = open(game);
        Buffer spec = open("a game.spec", game.spec);
        assertThat(lenses(spec).findValuesAsText("title"))
                .containsExactly(
                        "never low holds: no play meets its conditions",
                        "sometimes two holds: a play of 2 moves meets its conditions");
        spec.replace("2", "3");
        assertThat(spec.lineOf(spec.diagnostic("broken-claim"))).contains("two");

        JsonNode edit = spec.ask("rename", "height", Map.of("newName", "level")).get("result");
        buffer.applyOwn(edit);
        spec.applyOwn(edit);
        assertThat(buffer.text()).isEqualTo(game.rules.replace("height", "level"));
        assertThat(spec.text()).isEqualTo(game.spec.replace("2", "3").replace("height", "level"));
        for (String taken : List.of("step", "terminal", "two words", "7")) {
            assertThat(buffer.ask("rename", "level", Map.of("newName", taken))
                            .at("/error/message")
                            .asText())
                    .contains("'" + taken + "'");
        }
        assertThat(buffer.ask("prepareRename", "terminal", Map.of())
                        .at("/error/message")
                        .asText())
                .contains("a meaning of its own");
        spec.replace(spec.text(), spec.text() + game.unfinished);
        assertThat(buffer.ask("rename", "level", Map.of("newName", "rung"))
                        .at("/error/message")
                        .asText())
                .contains("syntax errors");
        assertThat(lenses(buffer)).isNotEmpty();
        assertThat(spec.ask("codeLens")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aHalfWrittenFileGetsFindingsAndCompletions(Game game) throws IOException {
        Buffer buffer = open("draft." + game.extension, game.rules + game.sloppy + "\n" + game.unfinished);
        assertThat(buffer.diagnostics(any -> true).findValuesAsText("code"))
                .contains("syntax-error", "duplicate-literal");
        assertThat(buffer.ask("completion", game.unfinished + "^").findValuesAsText("label"))
                .contains("0", "1", "2", game == Game.PREFIX ? "?x" : "X")
                .doesNotContain("solo", "top");
        assertThat(buffer.ask("rename", "top", Map.of("newName", "peak"))
                        .at("/error/message")
                        .asText())
                .contains("syntax errors");
        buffer.replace(game.unfinished, game == Game.PREFIX ? "(<= odd (st" : "odd :- top & st");
        assertThat(buffer.ask("completion", game == Game.PREFIX ? "odd (st^" : "top & st^")
                        .findValuesAsText("label"))
                .contains("step")
                .doesNotContain("st", "solo");
    }

    @ParameterizedTest
    @EnumSource
    void theTextIsFixedAndFormattedAndDeadCodeFades(Game game) throws IOException {
        String last = game.rules.lines().reduce((first, second) -> second).orElseThrow();
        Buffer buffer =
                open("twice." + game.extension, game.rules + last.replace("top", "  top") + "\n" + game.sloppy + "\n");
        assertThat(buffer.diagnostic("unused-relation").get("tags"))
                .map(JsonNode::asInt)
                .containsExactly(1);
        buffer.apply(buffer.ask("formatting", "", Map.of("options", Map.of("tabSize", 4, "insertSpaces", true)))
                .get("result"));
        assertThat(buffer.text()).contains(last + "\n" + last);
        buffer.replace(last + "\n" + last, last + "\n " + last);
        JsonNode fix = actions(buffer, " " + buffer.at(buffer.diagnostic("duplicate-rule")))
                .get(0);
        buffer.applyOwn(fix.get("edit"));
        assertThat(buffer.text()).containsOnlyOnce(last);
    }

    @Test
    void aMisspeltNameHasAQuickFix() throws IOException {
        Buffer buffer = open("typo.kif", Game.PREFIX.rules.replace("(step ?from", "(stpe ?from"));
        buffer.diagnostic("undefined-relation");
        buffer.applyOwn(actions(buffer, "stpe").at("/0/edit"));
        assertThat(buffer.text()).isEqualTo(Game.PREFIX.rules);
    }

    @Test
    void columnsAreCountedInUtf16WhateverTheLineEnds() throws IOException {
        Buffer buffer = open(
                "wide.kif",
                "\uFEFF(<= (\uD83D\uDE00 ?x) (role ?x) (missing ?x))\r\n" + Game.PREFIX.rules.replace("\n", "\r\n"));
        assertThat(buffer.at(buffer.diagnostic("undefined-relation")))
                .contains("missing")
                .doesNotContain("role", "))");
        buffer.applyOwn(buffer.ask("rename", "?x))", Map.of("newName", "who")).get("result"));
        assertThat(buffer.text()).startsWith("\uFEFF(<= (\uD83D\uDE00 ?who) (role ?who) (missing ?who))\r\n");
    }

    @Test
    void theConfigurationIsObeyedAndItsMistakesAreShown() throws IOException {
        Path configuration = Files.writeString(
                folder.resolve("gdl-analyze.toml"),
                "ignore = ['unused-relation']\nseverity.duplicate-literal = 'error'\n");
        Buffer buffer = open("game.kif", Game.PREFIX.rules + Game.PREFIX.sloppy);
        assertThat(buffer.diagnostic("duplicate-literal").get("severity").asInt())
                .isEqualTo(1);
        assertThat(buffer.diagnostics(any -> true).findValuesAsText("code")).doesNotContain("unused-relation");
        Files.writeString(configuration, "ignore = ['dead-rul']");
        client.tell(
                "workspace/didChangeWatchedFiles",
                Map.of("changes", List.of(Map.of("uri", configuration.toUri().toString(), "type", 2))));
        assertThat(buffer.diagnostic("not-analysed").get("message").asText())
                .contains("gdl-analyze.toml:1", "did you mean 'dead-rule'");
        assertThat(open("alone.spec", "")
                        .diagnostic("not-analysed")
                        .get("message")
                        .asText())
                .contains("no game");
    }

    /** The server has a small heap, which a text or a report kept for each edit would fill. */
    @Test
    void aLongRunOfEditsLeavesOnlyResultsOfTheLast() throws IOException {
        Buffer buffer = open("busy.kif", "; 0;" + "x".repeat(400_000) + "\n" + Game.PREFIX.rules);
        buffer.diagnostics(any -> true);
        for (int edit = 0; edit < 400; edit++) {
            buffer.replace("; " + edit + ";", "; " + (edit + 1) + ";");
            if (edit % 100 == 0) {
                buffer.ask("documentSymbol");
            }
        }
        buffer.diagnostic("deadlock");
        buffer.replace("(step 3 4)", "(step 2 3) (step 3 4)");
        buffer.ask("documentSymbol");
        client.received().clear();
        client.await(buffer::isOwn);
        assertThat(client.received()).filteredOn(buffer::isOwn).allSatisfy(message -> {
            assertThat(message.at("/params/version").asInt()).isEqualTo(buffer.version());
            assertThat(message.findValuesAsText("code")).doesNotContain("deadlock");
        });
    }

    @Test
    void malformedMessagesAreSurvivedAndAPlainEditorGetsText() throws Exception {
        try (Client plain = new Client(folder)) {
            assertThat(plain.request("shutdown", Map.of()).at("/error/code").asInt())
                    .isEqualTo(-32002);
            plain.initialize("{`capabilities`: {}}");
            for (String content : List.of(
                    "{", "[]", "null", "{\"jsonrpc\":\"2.0\",\"method\":\"textDocument/didOpen\"}", "{\"method\":7}")) {
                plain.frame(content);
            }
            plain.write("Content-Length: many\r\n\r\n");
            assertThat(plain.request("no/such", Map.of()).at("/error/code").asInt())
                    .isEqualTo(-32601);
            assertThat(plain.request("textDocument/hover", Map.of()).has("error"))
                    .isTrue();

            Buffer buffer = new Buffer(plain, folder.resolve("game.kif"), Game.PREFIX.rules);
            buffer.diagnostic("deadlock");
            assertThat(plain.request(
                                    "textDocument/completion",
                                    Map.of(
                                            "textDocument",
                                            Map.of("uri", buffer.uri()),
                                            "position",
                                            Map.of("line", 99, "character", 99)))
                            .has("result"))
                    .isTrue();
            JsonNode lens = buffer.ask("codeLens")
                    .valueStream()
                    .map(one -> one.get("command"))
                    .filter(one -> one.get("title").asText().startsWith("deadlock"))
                    .findFirst()
                    .orElseThrow();
            plain.request("workspace/executeCommand", lens);
            assertThat(plain.await(message -> message.path("method").asText().equals("window/showMessage"))
                            .at("/params/message")
                            .asText())
                    .contains("2.  (climb 2)");
            plain.hangUp();
            assertThat(plain.exitStatus()).isEqualTo(1);
            assertThat(plain.log().lines()).isNotEmpty().allMatch(line -> line.startsWith("gdl-analyze: "));
        }
    }
}
