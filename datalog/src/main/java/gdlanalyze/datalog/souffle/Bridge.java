package gdlanalyze.datalog.souffle;

import java.nio.file.Path;

/** The Java side of {@code bridge.cpp}. */
final class Bridge {
    private static boolean bound;

    private Bridge() {}

    /** Runs the program in a library once. */
    static int[] call(Path library, int[] request) {
        bind(library);
        return run(library.toString(), request);
    }

    private static synchronized void bind(Path library) {
        try {
            if (!bound) {
                System.load(library.toString());
                bound = true;
            }
        } catch (UnsatisfiedLinkError error) {
            throw new SouffleUnavailable(
                    "cannot load " + error.getMessage() + "; delete that file to have it compiled again");
        }
    }

    private static native int[] run(String library, int[] request);
}
