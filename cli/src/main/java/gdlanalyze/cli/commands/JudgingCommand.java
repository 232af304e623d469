package gdlanalyze.cli.commands;

import gdlanalyze.analyses.session.Section;
import gdlanalyze.cli.io.Terminal;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that decides properties, and so may leave some undecided. */
abstract class JudgingCommand extends GameCommand {
    @Option(names = "--require-proof", description = "Exit 1 if a property, a claim or a lint rule is left undecided.")
    boolean requireProof;

    @Mixin
    SpecOptions specs = new SpecOptions();

    JudgingCommand(Terminal terminal, Set<Section> sections) {
        super(terminal, sections);
    }

    @Override
    boolean requiresProof() {
        return requireProof;
    }

    @Override
    int run(Batch.Job job, UnaryOperator<List<String>> choose) {
        specs.requireConsistent();
        return super.run(
                (path, analyse) -> job.run(path, text -> analyse.apply(text).with(specs.of(path))), choose);
    }

    @Override
    List<String> otherInputs(List<String> games) {
        return specs.paths(games);
    }
}
