package gdlanalyze.datalog.souffle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where Soufflé, a C++ compiler, their headers and the cache of compiled programs are. */
public record Toolchain(Path souffle, Path compiler, List<Path> includes, Path cache) {
    /**
     * Looks in the given environment variables.
     *
     * @throws SouffleUnavailable if something is missing
     */
    public static Toolchain find(Map<String, String> environment) {
        Function<String, Optional<String>> variable =
                name -> Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
        String path = variable.apply("PATH").orElse("");
        Optional<String> home = variable.apply("SOUFFLE_HOME");
        Path souffle = executable(
                        home.map(dir -> Path.of(dir, "bin").toString()).orElse(path), "souffle")
                .orElseThrow(() -> new SouffleUnavailable("--engine souffle needs Soufflé 2.5, but there is no "
                        + home.map(dir -> "bin/souffle in SOUFFLE_HOME (" + dir + ")")
                                .orElse("'souffle' on PATH")
                        + ". Install it from https://souffle-lang.github.io, then put it on PATH or set SOUFFLE_HOME"));
        Path compiler = variable.apply("CXX")
                .map(Stream::of)
                .orElseGet(() -> Stream.of("g++", "c++", "clang++"))
                .flatMap(name -> executable(path, name).stream())
                .findFirst()
                .orElseThrow(() -> new SouffleUnavailable(
                        "--engine souffle needs a C++17 compiler. Install g++, or name one in CXX"));
        List<Path> includes = new ArrayList<>(List.of(holding(
                real(souffle).resolve("../../include").normalize(),
                "souffle/SouffleInterface.h",
                "Install Soufflé with its headers")));
        includes.addAll(jniHeaders());
        Path cache = variable.apply("XDG_CACHE_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(variable.apply("HOME").orElse(System.getProperty("user.home")), ".cache"));
        return new Toolchain(
                souffle, compiler, List.copyOf(includes), cache.toAbsolutePath().resolve("gdl-analyze/souffle"));
    }

    private static List<Path> jniHeaders() {
        String advice = "Run gdl-analyze on a full JDK, on Linux or macOS";
        Path headers = holding(Path.of(System.getProperty("java.home"), "include"), "jni.h", advice);
        String system = System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
        return List.of(headers, holding(headers.resolve(system), "jni_md.h", advice));
    }

    private static Optional<Path> executable(String folders, String name) {
        return Stream.of(folders.split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder).resolve(name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    private static Path holding(Path folder, String header, String advice) {
        if (!Files.exists(folder.resolve(header))) {
            throw new SouffleUnavailable("--engine souffle needs " + folder.resolve(header) + ". " + advice);
        }
        return folder;
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException failure) {
            throw new SouffleUnavailable("cannot read " + file + ": " + failure.getMessage());
        }
    }
}
