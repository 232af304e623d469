package gdlanalyze.cli.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.samples.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command line, in this process. */
record Run(int status, String out, String err) {
    static Run of(Object... arguments) {
        return typing("", arguments);
    }

    static Run typing(String input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        List<String> words = Stream.of(arguments).map(Object::toString).toList();
        int status = Commands.run(
                words,
                new Terminal(
                        new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                        out,
                        new PrintWriter(err),
                        false,
                        false));
        return new Run(status, out.toString(StandardCharsets.UTF_8), err.toString());
    }

    static Path sample(Path folder, String name) throws IOException {
        return Files.writeString(folder.resolve(name), Samples.read(name));
    }

    /** Runs another program in a folder, and gives what it printed on both streams. */
    static Run program(Path folder, String input, Object... command) throws IOException, InterruptedException {
        Path given = Files.writeString(Files.createTempFile(folder, "in", ".txt"), input);
        Process process = new ProcessBuilder(
                        Stream.of(command).map(Object::toString).toList())
                .directory(folder.toFile())
                .redirectInput(given.toFile())
                .redirectErrorStream(true)
                .start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Run(process.waitFor(), out, "");
    }

    JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out);
    }
}
