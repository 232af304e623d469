package gdlanalyze.cli.io;

import com.carrotsearch.hppc.BitMixer;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.ZipFile;

/** Says which build of the program this is. */
public final class Build {
    private Build() {}

    public static String version() {
        return Objects.requireNonNullElse(Build.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    /** The same for two jars with the same classes, whenever they were built. Absent if the code does not run from a jar. */
    public static Optional<String> identity() {
        try (ZipFile jar = new ZipFile(new File(
                Build.class.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
            return Optional.of(version() + "-"
                    + jar.stream()
                            .filter(entry -> entry.getName().startsWith("gdlanalyze/"))
                            .mapToLong(entry -> BitMixer.mix64(entry.getCrc()))
                            .sum());
        } catch (IOException | URISyntaxException notAJar) {
            return Optional.empty();
        }
    }
}
