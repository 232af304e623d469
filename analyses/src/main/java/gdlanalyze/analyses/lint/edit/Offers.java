package gdlanalyze.analyses.lint.edit;

/** Takes the edits that a generator finds. */
@FunctionalInterface
interface Offers {
    /** The edit is one of so many {@code choices} that the generator cannot tell apart. */
    void offer(Edit edit, int choices);
}
