package gdlanalyze.datalog.join;

/** The rows of a relation that one literal may see. Semi-naive evaluation moves it between rounds. */
public final class Window {
    int from;
    int to = Integer.MAX_VALUE;
    int reach = Integer.MAX_VALUE;

    /**
     * Narrows the window, which at first sees every row, to those from {@code from} up to but not including {@code to}.
     *
     * @param reach the highest {@code to} of any window on this relation in this round
     */
    public void set(int from, int to, int reach) {
        this.from = from;
        this.to = to;
        this.reach = reach;
    }
}
