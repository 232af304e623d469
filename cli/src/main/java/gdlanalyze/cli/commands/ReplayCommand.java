package gdlanalyze.cli.commands;

import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.session.Questions;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Shows every state of one play. */
@Command(description = "Show every state of one play, such as a witness.")
final class ReplayCommand extends BaseCommand {

    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    String file = "";

    @Parameters(
            index = "1",
            paramLabel = "PLAY.json",
            description = "A JSON object with \"moves\": a list of joint moves.")
    String playFile = "";

    ReplayCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        Play play = readPlay(Optional.of(playFile));
        return new Batch(
                        this,
                        (path, analyse) -> blaming(
                                playFile,
                                () -> new Questions(analyse.apply(
                                                Sources.readGame(path).text()))
                                        .replay(play)))
                .run(List.of(file));
    }

    /** Runs an action, and names the play's file if the play turns out to be wrong. */
    static <T> T blaming(String playFile, Supplier<T> action) {
        try {
            return action.get();
        } catch (IllegalPlay illegal) {
            throw new UserError((illegal.isAboutTheLastMove() ? "--does" : playFile) + ": " + illegal.getMessage());
        }
    }
}
