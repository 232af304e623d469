package gdlanalyze.datalog.souffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.carrotsearch.hppc.BitMixer;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.engine.Engine;
import gdlanalyze.datalog.engine.NaiveModel;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.ground.Grounder;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.text.DatalogReader;
import gdlanalyze.datalog.text.Program;
import gdlanalyze.datalog.wellfounded.GroundRules;
import gdlanalyze.samples.RandomPrograms;
import gdlanalyze.samples.Samples;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the real Soufflé, and is skipped where that is absent. Each program takes some seconds to compile the first time.
 * With {@code -Dgdl.souffleGames=N} it also compares the groundings of N public games.
 */
class SouffleEngineTest {
    private static Toolchain tools() {
        try {
            return Toolchain.find(System.getenv());
        } catch (SouffleUnavailable absent) {
            return Assumptions.abort(absent.getMessage());
        }
    }

    private static Engine souffle() {
        return new SouffleEngine(tools(), message -> {});
    }

    @Test
    void givesTheSameModelOnTheSampleAndOnRandomPrograms() {
        // One program, so that it is compiled once. The relations of its parts have different names.
        String source = Samples.read("winmove.dl")
                + "n(-3). n(10). n(9). n(a). n(\"it's \\\" odd\"). n(f(2,b)). n(f(2,a)). less(X,Y) :- n(X), n(Y), X < Y."
                + "some :- less(_,_). none :- not some. wrapped(g(X,h(X))) :- n(X), X =< f(2,a)."
                + IntStream.range(0, 8)
                        .mapToObj(seed -> RandomPrograms.any(seed).replaceAll("p(\\d)", "p$1_" + seed))
                        .collect(Collectors.joining());

        assertThat(NaiveModel.by(souffle(), source)).isEqualTo(NaiveModel.by(new EmbeddedEngine(), source));
    }

    @Test
    void stopsAnInfiniteProgramAndCompilesOnceForTwoRacingEngines(@TempDir Path cache) throws Exception {
        Toolchain found = tools();
        Toolchain fresh = new Toolchain(found.souffle(), found.compiler(), found.includes(), cache);
        Callable<Optional<Stop>> run = () -> {
            Program program = DatalogReader.read("n(z). n(s(X)) :- n(X).");
            return Attempt.run(() -> new SouffleEngine(fresh, message -> {})
                    .evaluate(program.rules(), program.facts(), Budget.ofWork(1_000_000)));
        };
        ExecutorService pool = Executors.newFixedThreadPool(2);
        try {
            for (Future<Optional<Stop>> stopped : pool.invokeAll(List.of(run, run))) {
                assertThat(stopped.get())
                        .hasValueSatisfying(stop -> assertThat(stop.kind()).isEqualTo(Stop.Kind.WORK));
            }
        } finally {
            pool.shutdown();
        }
        assertThat(cache.toFile().list()).singleElement().asString().endsWith(".so");
    }

    @Test
    void givesTheSameGroundGameOnARecursiveSample() {
        assertSameGrounding(Samples.read("jugs.kif"), souffle());
    }

    @TestFactory
    Stream<DynamicTest> givesTheSameGroundGameOnPublicGames() {
        Path folder = Path.of("../../shared/games/base");
        int count = Integer.getInteger("gdl.souffleGames", 0);
        assumeTrue(count > 0 && Files.isDirectory(folder), "needs -Dgdl.souffleGames=N and the corpus of public games");
        Engine souffle = souffle();
        // The smallest files, after some that recurse through the state.
        Stream<File> recursive = Stream.of("cubicup_3player", "hex", "reversi")
                .map(name -> folder.resolve(name + ".kif").toFile());
        return Stream.concat(
                        recursive, Stream.of(folder.toFile().listFiles()).sorted(Comparator.comparing(File::length)))
                .limit(count)
                .map(file -> DynamicTest.dynamicTest(
                        file.getName(),
                        () -> assertSameGrounding(
                                Files.readString(file.toPath(), StandardCharsets.ISO_8859_1), souffle)));
    }

    @Test
    void saysWhatToInstall() {
        assertThatThrownBy(() -> Toolchain.find(Map.of("PATH", "")))
                .isInstanceOf(SouffleUnavailable.class)
                .hasMessageContaining("SOUFFLE_HOME");
    }

    private static void assertSameGrounding(String text, Engine souffle) {
        Game game = Loaded.from(text).game().orElseThrow();

        assertThat(describe(Grounder.ground(game, souffle, Budget.unlimited())))
                .isEqualTo(describe(Grounder.ground(game, new EmbeddedEngine(), Budget.unlimited())));
    }

    /** The game up to the numbering of its derived atoms: each output stands with a hash of the rules below it. */
    private static List<Object> describe(GroundGame game) {
        GroundRules rules = game.rules();
        long[] hashes = new long[rules.atoms()];
        Arrays.setAll(hashes, atom -> atom < game.moveAtom(game.moves().size()) ? atom : -1);
        for (int round = 0; round < 40; round++) {
            long[] refined = hashes.clone();
            for (int rule = 0; rule < rules.count(); rule++) {
                long body = 1;
                for (int at = rules.starts()[rule]; at < rules.starts()[rule + 1]; at++) {
                    body += BitMixer.mix64(
                            2 * hashes[GroundRules.atomOf(rules.literals()[at])] + (rules.literals()[at] & 1));
                }
                refined[rules.heads()[rule]] += BitMixer.mix64(body);
            }
            hashes = refined;
        }
        long[] of = hashes;
        return List.of(
                game.fluents().stream()
                        .map(fluent -> List.of(fluent.term(), fluent.initial(), of[fluent.next()]))
                        .toList(),
                game.moves().stream()
                        .map(move -> List.of(move.role(), move.term(), of[move.legal()]))
                        .toList(),
                game.goals().stream()
                        .map(goal -> List.of(goal.role(), goal.value(), of[goal.atom()]))
                        .toList(),
                of[game.terminal()],
                game.constantFluents(),
                IntStream.range(0, 10_000)
                        .filter(game.firings()::isDead)
                        .boxed()
                        .toList(),
                game.ruleCount());
    }
}
