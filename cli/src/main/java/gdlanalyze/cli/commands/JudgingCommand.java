package gdlanalyze.cli.commands;

import gdlanalyze.analyses.session.Section;
import gdlanalyze.cli.io.Terminal;
import java.util.Set;
import picocli.CommandLine.Option;

/** A command that decides properties, and so may leave some undecided. */
abstract class JudgingCommand extends GameCommand {
    @Option(names = "--require-proof", description = "Exit 1 if a property or a lint rule is left undecided.")
    boolean requireProof;

    JudgingCommand(Terminal terminal, Set<Section> sections) {
        super(terminal, sections);
    }

    @Override
    boolean requiresProof() {
        return requireProof;
    }
}
