package gdlanalyze.datalog.store;

import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;

/** Hashing and growth for the flat tables of this package. */
final class Hashing {
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;

    private Hashing() {}

    static int add(int hash, int value) {
        int mixed = (hash + value + 1) * 0x9E3779B1;
        return mixed ^ (mixed >>> 15);
    }

    static int finish(int hash) {
        int mixed = hash * 0x85EBCA6B;
        return mixed ^ (mixed >>> 16);
    }

    static int of(int[] values, int from, int length) {
        int hash = 0;
        for (int i = 0; i < length; i++) {
            hash = add(hash, values[from + i]);
        }
        return hash;
    }

    /** Faster than Arrays.equals on a handful of values. */
    static boolean same(int[] values, int from, int[] tuple) {
        for (int i = 0; i < tuple.length; i++) {
            if (values[from + i] != tuple[i]) {
                return false;
            }
        }
        return true;
    }

    /** Puts an entry in the first free slot of an open-addressing table. */
    static void place(int[] slots, int hash, int entry) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        while (slots[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
    }

    static int grownLength(long needed) {
        if (needed > MAX_ARRAY) {
            throw new LimitReached(Stop.size("a table outgrew the largest Java array"));
        }
        return (int) Math.min(MAX_ARRAY, needed + needed / 2 + 8);
    }
}
