package gdlanalyze.datalog.wellfounded;

import java.util.function.IntUnaryOperator;

/** Integers sorted into numbered groups, in two flat arrays. Within a group they keep their order. */
public record Grouping(int[] starts, int[] items) {
    /** Puts {@code item(i)} into group {@code group(i)}, for each {@code i} below {@code count}. */
    public static Grouping of(int groups, int count, IntUnaryOperator group, IntUnaryOperator item) {
        int[] starts = new int[groups + 2];
        for (int i = 0; i < count; i++) {
            starts[group.applyAsInt(i) + 2]++;
        }
        for (int g = 2; g < starts.length; g++) {
            starts[g] += starts[g - 1];
        }
        int[] items = new int[count];
        for (int i = 0; i < count; i++) {
            items[starts[group.applyAsInt(i) + 1]++] = item.applyAsInt(i);
        }
        return new Grouping(starts, items);
    }

    public int start(int group) {
        return starts[group];
    }

    public int end(int group) {
        return starts[group + 1];
    }

    public int item(int index) {
        return items[index];
    }
}
