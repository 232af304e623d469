package gdlanalyze.cli.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The files that a command reads, so that no result is written over one of them. Threads may share it. */
public final class Inputs {
    private final Set<String> files = ConcurrentHashMap.newKeySet();

    public void add(String file) {
        files.add(file.equals(Sources.STANDARD_INPUT) ? "/dev/stdin" : file);
    }

    /** Refuses a file that is an input, under any name. */
    public void requireOther(String output) {
        Path target = Sources.path(output);
        if ((Files.isRegularFile(target) || !Files.exists(target))
                && files.stream().anyMatch(input -> isSame(Sources.path(input), target))) {
            throw new UserError(output + ": refusing to write over an input file");
        }
    }

    /** Whether two names stand for one file, which need not exist yet. */
    public static boolean isSame(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException absent) {
            return one.toAbsolutePath()
                    .normalize()
                    .equals(other.toAbsolutePath().normalize());
        }
    }
}
