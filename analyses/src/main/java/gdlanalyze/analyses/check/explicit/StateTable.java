package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.BitMixer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A set of packed states, numbered in the order they were added. Threads may read it while none adds to it. */
final class StateTable {
    private final int words;
    private final int pageShift;
    // Pages, so that growing never needs room for two copies.
    private final List<long[]> pages = new ArrayList<>();
    // The hash in the high half of each slot, and the number of the state plus one in the low half.
    private long[] slots = new long[1024];
    private int size;

    StateTable(int words) {
        this.words = words;
        this.pageShift = Math.max(4, Integer.numberOfLeadingZeros(words) - 16);
    }

    static long hash(long[] states, int offset, int words) {
        long hash = 1;
        for (int i = 0; i < words; i++) {
            // A single multiplication would let a change in a word's top bit cancel against the next word.
            hash = BitMixer.mix64(hash ^ states[offset + i]);
        }
        return hash;
    }

    int size() {
        return size;
    }

    long bytes() {
        return 8L * (slots.length + (long) size * words);
    }

    /** The number of the state at an offset of an array, or -1. */
    int find(long[] states, int offset) {
        return (int) slots[slotOf(states, offset, (int) hash(states, offset, words))] - 1;
    }

    /** Adds a state if it is new, and gives its number either way. */
    int intern(long[] states, int offset) {
        int hash = (int) hash(states, offset, words);
        int slot = slotOf(states, offset, hash);
        if (slots[slot] != 0) {
            return (int) slots[slot] - 1;
        }
        if (size >> pageShift == pages.size()) {
            pages.add(new long[words << pageShift]);
        }
        System.arraycopy(states, offset, pages.get(size >> pageShift), start(size), words);
        slots[slot] = (long) hash << 32 | ++size;
        if (size * 2 > slots.length) {
            grow();
        }
        return size - 1;
    }

    void copy(int state, long[] into, int offset) {
        System.arraycopy(pages.get(state >> pageShift), start(state), into, offset, words);
    }

    private int start(int state) {
        return (state & ((1 << pageShift) - 1)) * words;
    }

    private int slotOf(long[] states, int offset, int hash) {
        int slot = hash & (slots.length - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int state = (int) slots[slot] - 1;
            if ((int) (slots[slot] >> 32) == hash
                    && Arrays.equals(
                            pages.get(state >> pageShift),
                            start(state),
                            start(state) + words,
                            states,
                            offset,
                            offset + words)) {
                break;
            }
        }
        return slot;
    }

    private void grow() {
        long[] larger = new long[slots.length * 2];
        for (long entry : slots) {
            if (entry != 0) {
                int slot = (int) (entry >> 32) & (larger.length - 1);
                while (larger[slot] != 0) {
                    slot = (slot + 1) & (larger.length - 1);
                }
                larger[slot] = entry;
            }
        }
        slots = larger;
    }
}
