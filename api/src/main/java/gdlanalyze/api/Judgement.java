package gdlanalyze.api;

import java.util.List;
import java.util.Optional;

/**
 * What {@code lint} and {@code verify} say about a game. Names are those of the JSON report.
 *
 * @param verdicts one for each property, and for winnability one for each player
 * @param findings in the order of the file
 * @param undecided the properties that are unknown, and the lint rules that were not finished and so may have missed a finding
 */
public record Judgement(List<Verdict> verdicts, List<Finding> findings, List<String> undecided) {
    /** What is known of a property. */
    public enum Status {
        /** It is proved. */
        HOLDS,
        /** It is proved not to hold, by a play that was replayed wherever one can show that. */
        VIOLATED,
        /** Neither was shown. */
        UNKNOWN
    }

    /**
     * The verdict on one property.
     *
     * @param property such as {@code termination}
     * @param role the role that it is about, if any
     * @param status what is known
     * @param reason the method that decided it, or why it is unknown
     * @param witness the joint moves of the play that shows it, if there is one
     */
    public record Verdict(
            String property,
            Optional<String> role,
            Status status,
            String reason,
            Optional<List<List<String>>> witness) {}

    /**
     * Something that is wrong, or looks wrong, at a place in the rules.
     *
     * @param rule such as {@code deadlock}
     * @param severity {@code error}, {@code warning} or {@code note}
     * @param line counted from 1
     * @param column counted from 1
     * @param message what was found
     * @param witness the joint moves of the play that shows it, if there is one
     */
    public record Finding(
            String rule, String severity, int line, int column, String message, Optional<List<List<String>>> witness) {}
}
