package gdlanalyze.analyses.check.explicit;

import static org.assertj.core.api.Assertions.assertThat;

import com.carrotsearch.hppc.LongHashSet;
import org.junit.jupiter.api.Test;

class StateTableTest {
    /** Guided play takes equal hashes for a loop, and neighbouring states differ in few fluents. */
    @Test
    void statesThatDifferInThreeFluentsHaveDifferentHashes() {
        LongHashSet hashes = new LongHashSet();
        int states = 0;
        for (int first = 0; first < Long.SIZE; first++) {
            for (int second = 0; second < Long.SIZE; second++) {
                for (int third = 0; third < second; third++, states++) {
                    hashes.add(StateTable.hash(new long[] {1L << first, 1L << second | 1L << third}, 0, 2));
                }
            }
        }
        hashes.add(StateTable.hash(new long[2], 0, 2));
        assertThat(hashes.size()).isEqualTo(states + 1);
    }
}
