package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Printer;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.epilog.Interpreter;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomEpilog;
import gdlanalyze.samples.Samples;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares Epilog games with Stanford's own interpreter. {@code -Dgdl.epilog=FOLDER} names the folder of its two scripts. */
class StanfordInterpreterTest {
    private static final String INTERPRETER = System.getProperty("gdl.epilog", "");
    private static final Path WILD = Path.of(System.getProperty("gdl.corpus", "../../shared"), "games/wild");
    private static final int PLAYS = 3;
    private static final int MAX_MOVES = 40;

    /** What the interpreter is asked to play. */
    record Script(String rules, List<String> actions) {}

    /** What is compared in each state. */
    record View(List<String> fluents, List<String> legal, List<String> scores) {}

    private final List<Script> scripts = new ArrayList<>();
    private final List<List<View>> ours = new ArrayList<>();

    @TempDir
    Path folder;

    @BeforeEach
    void requireTheInterpreter() {
        assumeTrue(!INTERPRETER.isEmpty() && Samples.isInstalled("node"), "Stanford's interpreter or node is absent");
    }

    @Test
    void agreesOnRandomGames() throws Exception {
        IntStream.range(0, Integer.getInteger("gdl.epilogGames", 150))
                .mapToObj(RandomEpilog::generate)
                .forEach(this::play);
        compare();
    }

    @Test
    void agreesOnThePublicGames() throws Exception {
        assumeTrue(Files.exists(WILD), "the corpus of public games is absent");
        Sources.list(WILD).stream()
                .filter(file -> file.toString().contains("cs227b-harness"))
                .forEach(file -> play(Sources.read(file.toString())));
        compare();
    }

    private void play(String text) {
        Optional<Game> game =
                Loaded.from(text).game().filter(valid -> valid.sheet().dialect() == Dialect.EPILOG);
        SplittableRandom random = new SplittableRandom(1);
        for (int play = 0; play < PLAYS && game.isPresent(); play++) {
            play(text, new RuleMachine(game.get(), Budget.unlimited()), random);
        }
    }

    /** Everything but the choice among several goals comes from the translation to GDL. A play ends where it leaves the tables. */
    private void play(String text, RuleMachine machine, SplittableRandom random) {
        RuleSheet sheet = machine.game().sheet();
        Interpreter direct = new Interpreter(sheet, Budget.unlimited());
        Function<Collection<Struct>, List<String>> shown = terms -> terms.stream()
                .map(term -> Printer.prefix(term, sheet::spell))
                .sorted()
                .toList();
        List<Struct> roles = machine.game().roles();
        List<String> actions = new ArrayList<>();
        List<View> views = new ArrayList<>();
        List<Struct> ordered = direct.initialState();
        for (Set<Struct> state = machine.initialState(); views.size() < MAX_MOVES; ) {
            Position position = machine.inspect(state);
            if (sheet.overflow()
                    .filter(marker -> position.fluents().contains(marker)
                            || position.goals().get(0).contains(marker))
                    .isPresent()) {
                break;
            }
            List<Struct> now = ordered;
            int mover = Math.max(
                    0,
                    direct.inControl(now).stream()
                            .mapToInt(roles::indexOf)
                            .min()
                            .orElse(0));
            views.add(
                    position.terminal()
                            ? new View(
                                    shown.apply(state),
                                    List.of(),
                                    roles.stream()
                                            .map(role -> Printer.prefix(
                                                    direct.goals(now, role).get(0), sheet::spell))
                                            .toList())
                            : new View(
                                    shown.apply(state),
                                    shown.apply(position.legal().get(mover)),
                                    List.of()));
            Optional<List<Struct>> joint = Playout.randomMove(machine, state, random);
            if (joint.isEmpty()) {
                break;
            }
            actions.add(sheet.spell(joint.get().get(mover)));
            state = machine.next(state, joint.get());
            ordered = direct.next(ordered, joint.get().get(mover));
        }
        if (!views.isEmpty()) {
            scripts.add(new Script(text, actions.subList(0, views.size() - 1)));
            ours.add(views);
        }
    }

    private void compare() throws Exception {
        ObjectMapper json = new ObjectMapper();
        Path plays = Files.writeString(folder.resolve("plays.json"), json.writeValueAsString(scripts));
        Path driver = Path.of(getClass().getResource("play-epilog.js").toURI());
        Process node = new ProcessBuilder("node", driver.toString(), INTERPRETER, plays.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<String> theirs = node.inputReader(StandardCharsets.UTF_8).lines().toList();
        assertThat(theirs).hasSameSizeAs(ours).isNotEmpty();
        for (int i = 0; i < ours.size(); i++) {
            assertThat(ours.get(i))
                    .as("%s", scripts.get(i))
                    .containsExactly(json.readValue(theirs.get(i), View[].class));
        }
    }
}
