package gdlanalyze.api;

import java.util.List;

/**
 * A fluent that is proved to keep a value for good once it has it.
 *
 * @param fluent its number
 * @param value the value that it keeps
 * @param bounds what is proved about the final scores once it has that value
 */
public record LatchInfo(int fluent, boolean value, List<Bound> bounds) {
    /**
     * The range of one role's final score.
     *
     * @param role the position of the role
     * @param least the lowest score that it can still get
     * @param most the highest
     */
    public record Bound(int role, int least, int most) {}
}
