package gdlanalyze.reports.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The findings that a repository has accepted: for each path, their fingerprints. */
public final class BaselineFile {
    private static final int VERSION = 1;

    private BaselineFile() {}

    public static String write(SortedMap<String, SortedSet<String>> accepted) {
        StringWriter text = new StringWriter();
        try {
            Json json = new Json(text);
            json.out.writeStartObject();
            json.out.writeNumberField("baselineVersion", VERSION);
            json.out.writeObjectFieldStart("games");
            for (Map.Entry<String, SortedSet<String>> game : accepted.entrySet()) {
                json.terms(game.getKey(), List.copyOf(game.getValue()));
            }
            json.out.writeEndObject();
            json.end();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    /**
     * Reads the text of such a file.
     *
     * @throws IllegalArgumentException if it is not one; the message starts with the line
     */
    public static SortedMap<String, SortedSet<String>> parse(String text) {
        SortedMap<String, SortedSet<String>> accepted = new TreeMap<>();
        try (JsonParser in = new JsonFactory().createParser(text.replace("\uFEFF", ""))) {
            boolean versioned = false;
            expect(in, in.nextToken() == JsonToken.START_OBJECT);
            for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
                in.nextToken();
                if (field.equals("baselineVersion")) {
                    versioned = in.getValueAsInt() == VERSION;
                    continue;
                }
                expect(in, field.equals("games") && in.isExpectedStartObjectToken());
                for (String path = in.nextFieldName(); path != null; path = in.nextFieldName()) {
                    SortedSet<String> prints = accepted.computeIfAbsent(path, unused -> new TreeSet<>());
                    expect(in, in.nextToken() == JsonToken.START_ARRAY);
                    for (String print = in.nextTextValue(); print != null; print = in.nextTextValue()) {
                        prints.add(print);
                    }
                    expect(in, in.currentToken() == JsonToken.END_ARRAY);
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

    private static void expect(JsonParser in, boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException(
                    "line " + Math.max(1, in.currentTokenLocation().getLineNr()) + ": not a baseline of version "
                            + VERSION + "; make one with --write-baseline");
        }
    }
}
