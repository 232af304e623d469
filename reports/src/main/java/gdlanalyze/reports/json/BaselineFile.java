package gdlanalyze.reports.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The findings that a repository has accepted, for each path. Version 1, which has only their fingerprints, is read too. */
public final class BaselineFile {
    private static final int VERSION = 2;

    /** One accepted finding. It is known by its rule and its fingerprint; the line and the message are for a reviewer. */
    public record Entry(String rule, String fingerprint, OptionalInt line, Optional<String> message) {
        private static final Comparator<Entry> ORDER =
                Comparator.<Entry>comparingInt(entry -> entry.line.orElse(0)).thenComparing(Entry::key);

        public String key() {
            return rule + " " + fingerprint;
        }
    }

    private BaselineFile() {}

    /** Each entry has a line of its own, so that a diff shows just what was accepted. */
    public static String write(SortedMap<String, List<Entry>> accepted) {
        StringWriter text = new StringWriter();
        try {
            Json json = new Json(text);
            json.out.writeStartObject();
            json.out.writeNumberField("baselineVersion", VERSION);
            json.out.writeObjectFieldStart("games");
            for (Map.Entry<String, List<Entry>> game : accepted.entrySet()) {
                json.out.writeFieldName(game.getKey());
                StringJoiner lines = new StringJoiner(",\n      ", "[\n      ", "\n    ]").setEmptyValue("[]");
                for (Entry entry : game.getValue().stream().sorted(Entry.ORDER).toList()) {
                    lines.add(line(entry));
                }
                json.out.writeRawValue(lines.toString());
            }
            json.out.writeEndObject();
            json.end();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    private static String line(Entry entry) throws IOException {
        StringWriter text = new StringWriter();
        Json json = new Json(text);
        json.out.setPrettyPrinter(null).writeStartObject();
        json.out.writeStringField("rule", entry.rule());
        json.number("line", entry.line());
        json.optional("message", entry.message());
        json.out.writeStringField("fingerprint", entry.fingerprint());
        json.out.writeEndObject();
        json.out.flush();
        return text.toString();
    }

    /**
     * Reads the text of such a file.
     *
     * @throws IllegalArgumentException if it is not one; the message starts with the line
     */
    public static SortedMap<String, List<Entry>> parse(String text) {
        SortedMap<String, List<Entry>> accepted = new TreeMap<>();
        try (JsonParser in = new JsonFactory().createParser(text.replace("\uFEFF", ""))) {
            boolean versioned = false;
            expect(in, in.nextToken() == JsonToken.START_OBJECT);
            for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
                in.nextToken();
                if (field.equals("baselineVersion")) {
                    versioned = in.getValueAsInt() >= 1 && in.getValueAsInt() <= VERSION;
                    continue;
                }
                expect(in, field.equals("games") && in.isExpectedStartObjectToken());
                for (String path = in.nextFieldName(); path != null; path = in.nextFieldName()) {
                    List<Entry> entries = accepted.computeIfAbsent(path, unused -> new ArrayList<>());
                    expect(in, in.nextToken() == JsonToken.START_ARRAY);
                    while (in.nextToken() != JsonToken.END_ARRAY) {
                        entries.add(entry(in));
                    }
                }
            }
            expect(in, versioned);
        } catch (IOException malformed) {
            int line = malformed instanceof JsonProcessingException known && known.getLocation() != null
                    ? known.getLocation().getLineNr()
                    : 1;
            throw new IllegalArgumentException("line " + line + ": not JSON", malformed);
        }
        return accepted;
    }

    private static Entry entry(JsonParser in) throws IOException {
        if (in.currentToken() == JsonToken.VALUE_STRING) {
            String[] parts = in.getText().split(" ", 2);
            return new Entry(parts[0], parts.length > 1 ? parts[1] : "", OptionalInt.empty(), Optional.empty());
        }
        expect(in, in.isExpectedStartObjectToken());
        String rule = "";
        String fingerprint = "";
        OptionalInt line = OptionalInt.empty();
        Optional<String> message = Optional.empty();
        for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
            expect(in, in.nextToken().isScalarValue());
            switch (field) {
                case "rule" -> rule = in.getText();
                case "fingerprint" -> fingerprint = in.getText();
                case "line" -> line = OptionalInt.of(in.getValueAsInt());
                case "message" -> message = Optional.of(in.getText());
                default -> expect(in, false);
            }
        }
        expect(in, !rule.isEmpty() && in.currentToken() == JsonToken.END_OBJECT);
        return new Entry(rule, fingerprint, line, message);
    }

    private static void expect(JsonParser in, boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException(
                    "line " + Math.max(1, in.currentTokenLocation().getLineNr()) + ": not a baseline of version 1 or "
                            + VERSION + "; make one with --write-baseline");
        }
    }
}
