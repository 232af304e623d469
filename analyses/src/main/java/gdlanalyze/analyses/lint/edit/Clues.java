package gdlanalyze.analyses.lint.edit;

/** How strongly each {@link Clue} applies to one edit. */
public final class Clues {
    private static final Clue[] ALL = Clue.values();

    private final float[] amounts = new float[ALL.length];

    public Clues add(Clue clue, double amount) {
        amounts[clue.ordinal()] += (float) amount;
        return this;
    }

    public Clues add(Clue clue, boolean applies) {
        return add(clue, applies ? 1 : 0);
    }

    public Clues add(Clues more, double factor) {
        for (int i = 0; i < amounts.length; i++) {
            amounts[i] += (float) factor * more.amounts[i];
        }
        return this;
    }

    public double get(Clue clue) {
        return amounts[clue.ordinal()];
    }

    /** The logarithm of the odds that the edit is the right one, but for a constant. */
    public double score() {
        double sum = 0;
        for (int i = 0; i < amounts.length; i++) {
            sum += ALL[i].weight() * amounts[i];
        }
        return sum;
    }
}
