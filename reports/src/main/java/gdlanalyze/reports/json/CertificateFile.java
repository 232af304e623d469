package gdlanalyze.reports.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import gdlanalyze.analyses.check.certificate.Certificate;
import gdlanalyze.analyses.kernel.Proof;
import gdlanalyze.analyses.model.work.Refusal;
import java.io.IOException;
import java.io.Writer;
import java.util.stream.Collectors;

/** A certificate as JSON. {@code docs/certificates.md} describes the format. */
public final class CertificateFile {
    private static final String VERSION_FIELD = "certificateVersion";
    private static final int VERSION = 1;
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .addMixIn(Proof.Constraint.class, Tagged.class)
            .addMixIn(Proof.Conclusion.class, Tagged.class)
            .registerSubtypes(
                    new NamedType(Proof.AtLeastOne.class, "at-least-one"),
                    new NamedType(Proof.AtMostOne.class, "at-most-one"),
                    new NamedType(Proof.AtMost.class, "at-most"),
                    new NamedType(Proof.Congruence.class, "congruence"),
                    new NamedType(Proof.Never.class, "never"),
                    new NamedType(Proof.NoMove.class, "no-move"),
                    new NamedType(Proof.Ends.class, "ends"))
            .enable(
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    private interface Tagged {}

    private record Stored(int certificateVersion, Certificate certificate) {}

    private CertificateFile() {}

    public static void write(Certificate certificate, Writer out) throws IOException {
        MAPPER.writeValue(out, new Stored(VERSION, certificate));
        out.write('\n');
    }

    /**
     * Reads the text of a file.
     *
     * @throws Refusal if it is no certificate of this version
     */
    public static Certificate parse(String text) {
        String json = text.replace("\uFEFF", "");
        try {
            JsonNode version = MAPPER.readTree(json).path(VERSION_FIELD);
            if (!version.isInt()) {
                throw new Refusal("it is not a certificate; make one with 'verify --certificate'");
            }
            if (version.intValue() != VERSION) {
                throw new Refusal("it has " + VERSION_FIELD + " " + version + ", and this program reads " + VERSION);
            }
            return MAPPER.readValue(json, Stored.class).certificate();
        } catch (JsonProcessingException malformed) {
            if (!json.stripLeading().startsWith("{")) {
                throw new Refusal(
                        "it is not a certificate; name the game first, and then what 'verify --certificate' wrote");
            }
            JsonLocation at = malformed.getLocation();
            String cause = malformed instanceof JsonMappingException mapping
                    ? "a missing or wrong value at "
                            + mapping.getPath().stream()
                                    .map(part -> part.getFieldName() == null
                                            ? String.valueOf(part.getIndex())
                                            : part.getFieldName())
                                    .collect(Collectors.joining("/", "/", ""))
                    : malformed instanceof JsonEOFException ? "not JSON, as it ends early" : "not JSON";
            throw new Refusal("it is corrupt: "
                    + (at == null ? "" : "line " + at.getLineNr() + ", column " + at.getColumnNr() + ": ") + cause);
        }
    }
}
