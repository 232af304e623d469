package gdlanalyze.datalog.wellfounded;

/** Says of each numbered atom whether it is true, false or undefined. */
public final class Valuation {
    static final byte UNDEFINED = 0;
    static final byte TRUE = 1;
    static final byte FALSE = 2;

    private final byte[] values;

    Valuation(byte[] values) {
        this.values = values;
    }

    public boolean isTrue(int atom) {
        return values[atom] == TRUE;
    }

    public boolean isFalse(int atom) {
        return values[atom] == FALSE;
    }

    /** Whether a literal of {@link GroundRules} is certainly true. */
    public boolean satisfies(int literal) {
        return values[GroundRules.atomOf(literal)] == (GroundRules.isNegative(literal) ? FALSE : TRUE);
    }

    /** Whether the body of a rule is certainly false. */
    public boolean refutesBody(GroundRules rules, int rule) {
        for (int at = rules.starts()[rule]; at < rules.starts()[rule + 1]; at++) {
            if (satisfies(rules.literals()[at] ^ 1)) {
                return true;
            }
        }
        return false;
    }
}
