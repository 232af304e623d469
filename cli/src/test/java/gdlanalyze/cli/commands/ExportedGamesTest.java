package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each export is loaded by the program that it is for, and must say what our own replay says. */
class ExportedGamesTest {
    // Recursion over the state, an "or" of comparisons, and symbols that would be code in other languages.
    private static final String GAME = """
            (role a"b) (role 007) (init (on is)) (link is x'\\) (link x'\\ é*/) (link é*/ is) (init (turn a"b))
            (<= (near ?y) (true (on ?x)) (link ?x ?y))
            (<= (near ?z) (near ?y) (not (true (on ?y))) (link ?y ?z))
            (<= (legal ?r (++ ?x)) (true (turn ?r)) (near ?x) (not (true (on ?x))) (or (distinct ?x is) (distinct ?r 007)))
            (<= (legal ?r dynamic) (role ?r) (not (true (turn ?r))))
            (<= (next (on ?x)) (or (does ?r (++ ?x)) (true (on ?x))))
            (<= (next (turn ?r)) (does ?r dynamic))
            (<= terminal (true (on x'\\)) (true (on é*/)))
            (<= (goal ?r 100) (true (turn ?r)))
            (<= (goal ?r 0) (role ?r) (not (true (turn ?r))))
            """;
    private static final List<String> MOVES = List.of("(++ é*/)", "dynamic", "dynamic", "(++ x'\\)");

    @TempDir
    Path folder;

    private Path export(String source, String file, Object... options) throws IOException {
        Run run = Run.of(Stream.concat(
                        Stream.of(
                                "export",
                                Files.writeString(folder.resolve("source.kif"), source),
                                "-o",
                                folder.resolve(file),
                                "--to"),
                        Stream.of(options))
                .toArray());
        assertThat(run.err()).isEmpty();
        return folder.resolve(file);
    }

    private JsonNode replay(Path game) throws IOException {
        Path play = folder.resolve("play.json");
        new ObjectMapper()
                .writeValue(play.toFile(), Map.of("moves", List.of(MOVES.subList(0, 2), MOVES.subList(2, 4))));
        return Run.of("replay", game, play, "--format", "json").json().at("/games/0/replay");
    }

    private String run(String input, Object... command) throws Exception {
        assumeTrue(
                Files.exists(Path.of(command[0].toString())) || Samples.isInstalled(command[0].toString()),
                command[0] + " is not installed");
        return Run.program(folder, input, command).out();
    }

    @ParameterizedTest
    @ValueSource(strings = {"kif", "ground-kif", "infix", "tactics"})
    void aGameInGdlPlaysTheSame(String form) throws IOException {
        assertThat(replay(export(GAME, "out.gdl", form))).hasSize(3).isEqualTo(replay(folder.resolve("source.kif")));
    }

    @ParameterizedTest
    @MethodSource("gdlanalyze.samples.Samples#games")
    void inferredDeclarationsHoldAndReplaceWrongOnes(String name) throws IOException {
        String source = Samples.read(name) + (name.endsWith(".kif") ? "(base nothing)" : "");
        JsonNode claim = Run.of("verify", export(source, "out.kif", "kif"), "--format", "json")
                .json()
                .at("/games/0/properties/3");
        assertThat(claim.get("name").asText() + " " + claim.get("verdict").asText() + " "
                        + claim.get("method").asText())
                .isEqualTo("declarations holds exhaustive");
    }

    @Test
    void declarationsAreCompact() throws IOException {
        assertThat(export(Samples.read("tictactoe.kif"), "types.kif", "kif-types"))
                .content()
                .startsWith("(<= (base (square ?x1 ?x2 ?x3)) (square_arg ?x1) (square_arg ?x2) (square_arg_2 ?x3))\n");
    }

    @Test
    void aSubgameStandsAloneOrSaysWhyNot() throws IOException {
        JsonNode heap = Run.of(
                        "solve",
                        export(Samples.read("heaps.kif"), "heap.kif", "subgame", "--index", 0),
                        "--format",
                        "json")
                .json()
                .at("/games/0/solution");
        assertThat(heap.at("/line/moves")).hasToString("[[\"(leave east 0)\",\"wait\"]]");
        assertThat(Run.of("export", Run.sample(folder, "tictactoe.kif"), "--to", "subgame", "--index", 0)
                        .err())
                .contains("does not split");
    }

    @Test
    void clingoFindsTheLegalMoves() throws Exception {
        String answer = run("true(F) :- init(F). #show legal/2.", "clingo", export(GAME, "game.lp", "asp"), "-", "-V0");
        assertThat(answer).contains("SATISFIABLE", "legal(_x007,dynamic)").doesNotContain("info");
        assertThat(answer.split("legal\\(", -1)).hasSize(4);
    }

    @Test
    void swiPrologPlaysToTheEnd() throws Exception {
        String play =
                "initial_state(S0), foldl([_,S,N]>>(set_state(S), \\+ gdl_terminal, findall(R-M, (gdl_role(R), once(gdl_legal(R,M))), J), next_state(J,N)), [1,2], S0, S2),"
                        + "set_state(S2), gdl_terminal, findall(V, (gdl_role(R2), gdl_goal(R2,V)), Vs), print(Vs)";
        assertThat(run("", "swipl", "-q", "-g", play, "-t", "halt", export(GAME, "game.pl", "prolog")))
                .isEqualTo("[100,0]");
    }

    @Test
    void souffleFindsTheLegalMoves() throws Exception {
        Path program = export(GAME, "game.dl", "souffle");
        Files.writeString(program, Files.readString(program) + "gdl_true_1(f) :- gdl_init_1(f).\n");
        assertThat(run(
                        "",
                        System.getenv("SOUFFLE_HOME") == null
                                ? "souffle"
                                : System.getenv("SOUFFLE_HOME") + "/bin/souffle",
                        "--no-preprocessor",
                        program))
                .doesNotContain("Error");
        assertThat(Files.readAllLines(folder.resolve("gdl_legal_2.csv"))).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(legal a\"b (++ é*/))|Theorem",
                "(not (legal 007 (++ é*/)))|Theorem",
                "(legal 007 (++ é*/))|CounterSatisfiable",
                "(not (legal 007 fly))|Theorem"
            })
    void aTheoremProverTellsLegalFromIllegal(String query, String status) throws Exception {
        assertThat(run("", "eprover", "--auto", "-s", export(GAME, "game.p", "tptp", "--query", query)))
                .contains("SZS status " + status);
    }

    @Test
    void graphvizDrawsBothGraphs() throws Exception {
        assertThat(run("", "dot", "-Tsvg", export(GAME, "a.dot", "dot")))
                .startsWith("<?xml")
                .contains("stratum 1", "near/1");
        assertThat(run("", "dot", "-Tsvg", export(GAME, "b.dot", "dot", "--circuit")))
                .startsWith("<?xml")
                .contains("(legal a&quot;b (++ x&#39;\\))");
    }

    @Test
    void compiledCppReplaysAPlay() throws Exception {
        assertThat(run(
                        "",
                        "g++",
                        "-std=c++17",
                        "-Wall",
                        "-DGDL_MAIN",
                        export(GAME, "game.cpp", "cpp", "--depth", 2),
                        "-o",
                        "game"))
                .isEmpty();
        assertReplays(run(String.join("\n", MOVES) + "\n", folder.resolve("game")));
    }

    @Test
    void compiledJavaReplaysAPlay() throws Exception {
        assertReplays(run(
                String.join("\n", MOVES) + "\n",
                Path.of(System.getProperty("java.home"), "bin", "java"),
                export(GAME, "Machine.java", "java", "--depth", 2)));
    }

    private void assertReplays(String output) throws IOException {
        List<String> expected = new ArrayList<>();
        for (JsonNode state : replay(folder.resolve("source.kif"))) {
            expected.add(state.get("terminal").asBoolean() ? "terminal" : "state");
            state.get("fluents").forEach(fluent -> expected.add("true " + fluent.asText()));
            for (String role : List.of("a\"b", "007")) {
                state.get("goals").get(role).forEach(value -> expected.add("goal " + role + " " + value.asText()));
                state.get("legal")
                        .get(role)
                        .forEach(move -> expected.addAll(
                                state.get("terminal").asBoolean()
                                        ? List.of()
                                        : List.of("legal " + role + " " + move.asText())));
            }
        }
        assertThat(output.lines().filter(line -> !line.startsWith("wins ")))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(output.lines().filter(line -> line.startsWith("wins ")))
                .containsExactly("wins a\"b (++ x'\\)", "wins a\"b (++ é*/)", "wins a\"b dynamic");
    }

    @Test
    void aLargeGameStillCompilesAsJava() throws IOException {
        String large =
                "(role r) (<= (legal r (set ?a ?b)) (n ?a) (n ?b) (not (true (on ?a ?b)))) (<= (next (on ?a ?b)) (does r (set ?a ?b))) (<= terminal (true (on 1 1))) (goal r 100)"
                        + IntStream.range(0, 100).mapToObj(n -> "(n " + n + ")").collect(Collectors.joining());
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                export(large, "Machine.java", "java").toString()))
                .isZero();
    }
}
