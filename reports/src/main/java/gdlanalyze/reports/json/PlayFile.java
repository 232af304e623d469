package gdlanalyze.reports.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.lang.Struct;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads a play from any JSON object that has {@code moves}, such as a witness. */
public final class PlayFile {
    private PlayFile() {}

    /**
     * Reads the text of a file.
     *
     * @throws IllegalPlay if it is not such an object; the message starts with the line
     */
    public static Play parse(String text) {
        try (JsonParser in = new JsonFactory().createParser(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
            expect(in, in.nextToken() == JsonToken.START_OBJECT, "expected a JSON object with \"moves\"");
            List<List<Struct>> moves = null;
            while (in.nextToken() == JsonToken.FIELD_NAME) {
                boolean wanted = in.currentName().equals("moves");
                in.nextToken();
                if (wanted) {
                    moves = jointMoves(in);
                } else {
                    in.skipChildren();
                }
            }
            expect(in, moves != null, "the object has no \"moves\"; give one witness, not a whole report");
            return Play.of(requireNonNull(moves));
        } catch (JsonProcessingException malformed) {
            int line = malformed.getLocation() == null
                    ? 1
                    : malformed.getLocation().getLineNr();
            String cause = malformed.getOriginalMessage().replaceFirst(" \\((for|start marker at) .*", "");
            throw new IllegalPlay("line " + line + ": not JSON: " + cause);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** The text of a file that {@link #parse} reads. */
    public static String write(Play play) {
        StringWriter text = new StringWriter();
        try {
            Json json = new Json(text);
            json.out.writeStartObject();
            json.play(play);
            json.end();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    /**
     * The witnesses of a whole report, in its order; or else the one play that {@link #parse} reads.
     *
     * @throws IllegalPlay if the text is neither
     */
    public static List<Play> parseAll(String text) {
        List<JsonNode> witnesses;
        try {
            witnesses = new ObjectMapper().readTree(text.replace("\uFEFF", "")).findValues("witness");
        } catch (JsonProcessingException malformed) {
            witnesses = List.of();
        }
        return witnesses.isEmpty()
                ? List.of(parse(text))
                : witnesses.stream()
                        .map(witness -> parse(witness.toString()))
                        .distinct()
                        .toList();
    }

    private static List<List<Struct>> jointMoves(JsonParser in) throws IOException {
        String shape = "\"moves\" must be a list of joint moves, each a list with one move for each role";
        expect(in, in.currentToken() == JsonToken.START_ARRAY, shape);
        List<List<Struct>> moves = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            expect(in, in.currentToken() == JsonToken.START_ARRAY, shape);
            List<Struct> joint = new ArrayList<>();
            while (in.nextToken() != JsonToken.END_ARRAY) {
                expect(
                        in,
                        in.currentToken() == JsonToken.VALUE_STRING
                                || in.currentToken().isNumeric(),
                        shape);
                joint.add(move(in));
            }
            moves.add(joint);
        }
        return moves;
    }

    private static Struct move(JsonParser in) throws IOException {
        try {
            return KifReader.readGroundTerm(in.getText());

        } catch (IllegalArgumentException unreadable) {
            throw problem(in, String.valueOf(unreadable.getMessage()));
        }
    }

    private static void expect(JsonParser in, boolean condition, String message) {
        if (!condition) {
            throw problem(in, message);
        }
    }

    private static IllegalPlay problem(JsonParser in, String message) {
        return new IllegalPlay("line " + Math.max(1, in.currentTokenLocation().getLineNr()) + ": " + message);
    }
}
