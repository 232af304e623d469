package gdlanalyze.cli.commands;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.session.Questions;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Answers a question about one state. */
@Command(description = "Answer a goal with proof trees, or say why it does not hold.")
final class QueryCommand extends BaseCommand {

    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    String file = "";

    @Parameters(
            index = "1",
            paramLabel = "GOAL",
            description = "Conditions in the game's notation, or in prefix form, such as '(legal ?role ?move)'.")
    String goal = "";

    @Option(
            names = "--after",
            paramLabel = "PLAY.json",
            description = "Ask about the state after this play, not the initial one.")
    @Nullable
    String playFile;

    @Option(
            names = "--does",
            paramLabel = "MOVE",
            description = "The move made in that state. Give one for each role, in their order.")
    List<String> moves = new ArrayList<>();

    @Option(names = "--why-not", description = "If there is no answer, show where each rule fails.")
    boolean whyNot;

    QueryCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        Optional<String> after = Optional.ofNullable(playFile);
        Play play = readPlay(after);
        return new Batch(
                        this,
                        (path, analyse) -> ReplayCommand.blaming(
                                after.orElse(file),
                                () -> new Questions(analyse.apply(
                                                Sources.readGame(path).text()))
                                        .query(goal, play, moves, whyNot)))
                .run(List.of(file));
    }
}
