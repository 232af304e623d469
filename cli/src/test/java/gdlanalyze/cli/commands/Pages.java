package gdlanalyze.cli.commands;

import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The pages that the tests of the HTML report look at. Each is written once. */
enum Pages {
    SOUND("analyze", "tictactoe.kif"),
    DEAD_CONDITIONS("lint", "live-rules.kif"),
    STUCK("repair", "stuck.kif"),
    LOOP("lint", "late-loop.kif"),
    CHANGE("diff", "tictactoe.kif", "stuck.kif"),
    FOLDER("lint", "tictactoe.kif", "hostile.kif", "undecided.kif", "late-loop.kif");

    static final String HOSTILE = "</script><script>document.title='broken'</script><img/src=x>";
    private static final Map<Pages, String> WRITTEN = new EnumMap<>(Pages.class);

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> words;

    Pages(String... words) {
        this.words = List.of(words);
    }

    Path in(Path folder) throws IOException {
        if (!WRITTEN.containsKey(this)) {
            writeGames(folder);
            WRITTEN.put(
                    this,
                    Run.of(Stream.concat(
                                            words.stream()
                                                    .map(word -> word.endsWith(".kif") ? folder.resolve(word) : word),
                                            Stream.of("--format", "html", "--effort", "0.1"))
                                    .toArray())
                            .out());
        }
        return Files.writeString(folder.resolve(name() + ".html"), WRITTEN.get(this));
    }

    private static void writeGames(Path folder) throws IOException {
        String game = Samples.read("tictactoe.kif");
        Run.sample(folder, "tictactoe.kif");
        Run.sample(folder, "tictactoe.spec");
        Files.writeString(folder.resolve("stuck.kif"), game.replace("(or won (not room))", "won"));
        Files.writeString(
                folder.resolve("hostile.kif"), game.replace("nought", HOSTILE).replace("(not won)", "room"));
        Files.writeString(folder.resolve("live-rules.kif"), """
                (role a)
                (init (s 1))
                (<= (legal a go) (true (s 1)) (not (true blocked)))
                (<= (next (s 2)) (does a go))
                (<= terminal (or (true (s 2)) (true (s 3))))
                (<= (goal a 100) (true (s 2)))
                """);
        Files.writeString(folder.resolve("late-loop.kif"), """
                (role mouse) (init (at 1))
                (way 1 2) (way 2 3) (way 3 4) (way 4 5) (way 5 3) (way 5 9)
                (<= (legal mouse (go ?y)) (true (at ?x)) (way ?x ?y))
                (<= (next (at ?y)) (does mouse (go ?y)))
                (<= terminal (true (at 9)))
                (goal mouse 100)
                """);
        // A file beyond a limit may well be sound.
        Files.writeString(folder.resolve("undecided.kif"), game + "(f ".repeat(600) + ")".repeat(600));
    }
}
