package gdlanalyze.datalog.budget;

/** Why a computation ended unfinished. The reason fits after "stopped because", and is also its text. */
public record Stop(Kind kind, String reason) {
    /** What would have to change for it to go on. */
    public enum Kind {
        /** A higher effort. */
        WORK,
        /** A longer time limit. */
        TIME,
        /** Its caller no longer wanted it. */
        CANCELLED,
        /** A larger heap or stack. */
        MEMORY,
        /** Something passed a fixed size, which no option changes. */
        SIZE,
        /** The method does not apply to this game. */
        UNSUPPORTED,
        /** Two parts of this program disagree. */
        FAULT
    }

    public static Stop size(String reason) {
        return new Stop(Kind.SIZE, reason);
    }

    public static Stop unsupported(String reason) {
        return new Stop(Kind.UNSUPPORTED, reason);
    }

    /** Whether it was a {@link Budget} that ended, so that the same work can go on under another. */
    public boolean isOfBudget() {
        return kind == Kind.WORK || kind == Kind.TIME || kind == Kind.CANCELLED;
    }

    /** The same stop, with some words before its reason. */
    public Stop after(String words) {
        return new Stop(kind, words + " " + reason);
    }

    @Override
    public String toString() {
        return reason;
    }
}
