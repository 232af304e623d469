package gdlanalyze.datalog.souffle;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Compiles Soufflé programs to native libraries, which it keeps in a cache under the hash of all that went into them. */
final class Libraries {
    private static final int SHOWN_OUTPUT = 2000;

    private final Toolchain tools;
    private final Consumer<String> progress;

    Libraries(Toolchain tools, Consumer<String> progress) {
        this.tools = tools;
        this.progress = progress;
    }

    Path libraryFor(String source) {
        try {
            byte[] bridge = bridge();
            Path library = tools.cache().resolve(key(source, bridge) + ".so");
            if (!Files.exists(library)) {
                progress.accept("compiling a program with Soufflé; this takes about 20 s, once");
                build(source, bridge, library);
            }
            return library;
        } catch (IOException failure) {
            throw new SouffleUnavailable("cannot compile in " + tools.cache() + ": " + failure);
        }
    }

    private static byte[] bridge() throws IOException {
        try (InputStream in = requireNonNull(Libraries.class.getResourceAsStream("bridge.cpp"))) {
            return in.readAllBytes();
        }
    }

    private String key(String source, byte[] bridge) throws IOException {
        StringBuilder inputs = new StringBuilder(compileCommand() + System.getProperty("os.arch"));
        for (Path tool : List.of(tools.souffle(), tools.compiler())) {
            inputs.append(Files.size(tool)).append(Files.getLastModifiedTime(tool));
        }
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(bridge);
            return HexFormat.of()
                    .formatHex(digest.digest(inputs.append(source).toString().getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Builds in a private folder and renames the result, so that processes racing for one library both succeed. */
    private void build(String source, byte[] bridge, Path library) throws IOException {
        Path folder = Files.createTempDirectory(Files.createDirectories(tools.cache()), "build");
        try {
            Files.writeString(folder.resolve("program.dl"), source);
            Files.write(folder.resolve("bridge.cpp"), bridge);
            run(
                    folder,
                    List.of(
                            tools.souffle().toString(),
                            "--no-warn",
                            "--no-preprocessor",
                            "-g",
                            "program.cpp",
                            "program.dl"));
            run(folder, compileCommand());
            Files.move(folder.resolve("program.so"), library, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private List<String> compileCommand() {
        // Hidden symbols keep the programs of one process apart: each is called "program".
        List<String> command = new ArrayList<>(List.of(
                tools.compiler().toString(),
                "-std=c++17",
                "-O1",
                "-w",
                "-shared",
                "-fPIC",
                "-fvisibility=hidden",
                "-D__EMBEDDED_SOUFFLE__"));
        tools.includes().forEach(folder -> command.add("-I" + folder));
        command.addAll(List.of("bridge.cpp", "-o", "program.so", "-ldl"));
        return command;
    }

    private static void run(Path folder, List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new SouffleUnavailable(
                    command.get(0) + " failed; Soufflé 2.5 and a C++17 compiler are needed. It said:\n"
                            + output.substring(Math.max(0, output.length() - SHOWN_OUTPUT)));
        }
    }
}
