package gdlanalyze.analyses.play.search;

/** Picks a role's edge at a node, and learns from what came of it. */
interface Selection {
    int select(int node, int role);

    /** The edge stands at {@code at} in the descent. Its visit is counted and its score added already. */
    default void learn(int node, int role, Descent descent, int at, float score) {}
}
