package gdlanalyze.cli.commands;

import gdlanalyze.analyses.facade.Section;
import gdlanalyze.cli.io.Terminal;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that reports some sections for each of the games that its arguments name. */
abstract class GameCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final Set<Section> sections;

    @Mixin
    Options options = new Options();

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A rules file, or a folder to search for .kif and .gdl files.")
    List<String> paths = List.of();

    GameCommand(Terminal terminal, Set<Section> sections) {
        this.terminal = terminal;
        this.sections = sections;
    }

    @Override
    public Integer call() {
        return new Batch(terminal, options, analysis -> analysis.report(sections)).run(paths, List.of());
    }

    /** Every section. */
    @Command(description = "Report everything: findings, properties, types and random play. This is the default.")
    static final class Analyze extends GameCommand {
        Analyze(Terminal terminal) {
            super(terminal, EnumSet.allOf(Section.class));
        }
    }

    /** The findings alone. */
    @Command(description = "Report the findings alone, for CI.")
    static final class Lint extends GameCommand {
        Lint(Terminal terminal) {
            super(terminal, EnumSet.of(Section.FINDINGS));
        }
    }

    /** The properties and the state space. */
    @Command(description = "Prove each property, or show a play that violates it.")
    static final class Verify extends GameCommand {
        Verify(Terminal terminal) {
            super(terminal, EnumSet.of(Section.PROPERTIES));
        }
    }

    /** The size of the ground game. */
    @Command(description = "Ground the rules, and report the size of the result.")
    static final class Ground extends GameCommand {
        Ground(Terminal terminal) {
            super(terminal, EnumSet.of(Section.GROUNDING));
        }
    }

    /** The fluents and moves. */
    @Command(description = "List the fluents and moves that can occur.")
    static final class ListTypes extends GameCommand {
        ListTypes(Terminal terminal) {
            super(terminal, EnumSet.of(Section.TYPES));
        }
    }

    /** Statistics of random play. */
    @Command(description = "Play at random: lengths, branching, scores and states a second.")
    static final class Simulate extends GameCommand {
        Simulate(Terminal terminal) {
            super(terminal, EnumSet.of(Section.SIMULATION));
        }
    }
}
