package gdlanalyze.cli;

import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.cli.commands.Commands;
import gdlanalyze.cli.io.Terminal;
import java.util.List;

/** The entry point. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Picocli otherwise probes for converters that no option needs, which is slow.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time).*");
        System.setProperty("picocli.disable.closures", "true");
        System.exit(Workers.onDeepStack(() -> Commands.run(List.of(arguments), Terminal.ofProcess())));
    }
}
