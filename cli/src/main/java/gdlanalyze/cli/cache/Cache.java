package gdlanalyze.cli.cache;

import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.reports.api.Fingerprints;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Keeps the findings of each game under a hash of all that they depend on. A cache that cannot be used is simply missed. */
public final class Cache {
    private final Path folder;
    private final String context;

    /** {@code context} stands for the build and the options. */
    public Cache(Path folder, String context) {
        this.folder = folder;
        this.context = context;
    }

    /** Where the user's caches belong. */
    public static Path defaultFolder() {
        return Stream.of("XDG_CACHE_HOME", "LOCALAPPDATA")
                .map(System::getenv)
                .filter(value -> value != null && !value.isEmpty())
                .findFirst()
                .map(Sources::path)
                .orElseGet(() -> Sources.path(
                                Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")))
                        .resolve(".cache"))
                .resolve("gdl-analyze");
    }

    public GameReport findings(String path, String source, Optional<SpecFile> spec, Supplier<GameReport> analyse) {
        Path entry = folder.resolve(Fingerprints.hash(context
                        + spec.map(file -> " " + Fingerprints.hash(file.source()))
                                .orElse("") + "\n" + source)
                + ".findings");
        return read(entry, path, source, spec).orElseGet(() -> {
            GameReport report = analyse.get();
            write(entry, report);
            return report;
        });
    }

    private static Optional<GameReport> read(Path entry, String path, String source, Optional<SpecFile> spec) {
        try (DataInputStream in = new DataInputStream(new GZIPInputStream(Files.newInputStream(entry)))) {
            // Reading to the end makes the checksum count.
            return Optional.of(FindingCodec.read(
                    new DataInputStream(new ByteArrayInputStream(in.readAllBytes())), path, source, spec));
        } catch (IOException | IllegalArgumentException missing) {
            return Optional.empty();
        }
    }

    private boolean write(Path entry, GameReport report) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
                FindingCodec.write(report, out);
            }
            Files.createDirectories(folder);
            Output.replace(entry.toString(), bytes.toByteArray());
            return true;
        } catch (IOException | UserError unwritable) {
            return false;
        }
    }
}
