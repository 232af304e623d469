package gdlanalyze.datalog.topdown;

import com.carrotsearch.hppc.IntArrayList;

/** The answers to one call, and how far its evaluation has come. */
final class Table {
    static final int NOT_STACKED = -1;

    final int number;
    final int[] pattern;
    /** Rows in the answers of the procedure. */
    final IntArrayList rows = new IntArrayList(1);

    boolean complete;
    boolean running;
    long filledAt;
    /** The place among the unfinished tables. */
    int position = NOT_STACKED;

    Table(int number, int[] pattern) {
        this.number = number;
        this.pattern = pattern;
    }
}
