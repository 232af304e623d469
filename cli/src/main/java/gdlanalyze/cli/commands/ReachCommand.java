package gdlanalyze.cli.commands;

import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Questions;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Asks whether play can make some conditions true. */
@Command(description = "Find a short play that makes some conditions true, or prove that there is none.")
final class ReachCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    String file = "";

    @Parameters(
            index = "1",
            paramLabel = "GOAL",
            description = "Conditions in the game's notation, or in prefix form, such as 'terminal (goal white 50)'.")
    String goal = "";

    @Option(names = "--require-proof", description = "Exit 1 if it is left undecided.")
    boolean requireProof;

    ReachCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean fails(GameReport game) {
        return super.fails(game)
                || (requireProof
                        && game.claims().stream().noneMatch(claim -> claim.verdict() instanceof Verdict.Decided));
    }

    @Override
    public Integer call() {
        return new Batch(
                        this,
                        (path, analyse) -> new Questions(
                                        analyse.apply(Sources.readGame(path).text()))
                                .reach(goal, illustrations()))
                .run(List.of(file));
    }
}
