package gdlanalyze.reports.api;

import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.SourceText;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Names each finding of a game by its rule and the text that it is about, so that the name survives lines moving. */
public final class Fingerprints {
    private static final Pattern QUOTED = Pattern.compile("'[^' ]+'");

    private Fingerprints() {}

    /** One for each finding. Those that would be equal are numbered. */
    public static List<String> of(GameReport game) {
        Map<String, SourceText> texts = new HashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        return game.findings().stream()
                .map(finding -> {
                    GameReport.Place place = game.place(finding);
                    String code = texts.computeIfAbsent(place.path(), unused -> new SourceText(place.source()))
                            .of(place.span())
                            .replaceAll(game.dialect().commentMark() + ".*", "")
                            .replaceAll("\\s*([()])\\s*", "$1")
                            .replaceAll("\\s+", " ");
                    // A message can change with the play that was found, so only its quoted names count.
                    String names = QUOTED.matcher(finding.diagnostic().message())
                            .results()
                            .map(MatchResult::group)
                            .findFirst()
                            .orElse("");
                    String hash = hash(finding.check().id() + "\n" + code + "\n" + names)
                            .substring(0, 16);
                    return hash + ":" + seen.merge(hash, 1, Integer::sum);
                })
                .toList();
    }

    /** SHA-256, in hexadecimal. */
    public static String hash(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException required) {
            throw new IllegalStateException(required);
        }
    }
}
