package gdlanalyze.analyses.lint.edit;

/**
 * The evidence for and against an edit. A weight is what one unit of it adds to the logarithm of the odds that the edit is the right one.
 * The weights only order edits and places. {@code benchmarks/fit-clues} fits them to seeded slips.
 */
public enum Clue {

    // What the edit does

    CHANGES_CONSTANT(0),
    CHANGES_VARIABLE(0),
    CHANGES_GENERALITY(-2),
    SWAPS(0),
    NEGATES(0),
    DROPS_CONDITION(-2),
    ADDS_CONDITION(0),
    ADDS_ROWS(0),
    ADDS_COPY(0),
    ADDS_RULE(0),
    ADDS_CASE(2),
    /** The logarithm of the number of edits like it. */
    ONE_OF_MANY(-0.7),
    EDITS_FACT(-0.5),
    ADDS_START(0),

    // What is odd about a rule. An edit counts what it removes, less what it brings.

    /** The file has the same rule again. */
    DUPLICATE(4),
    /** A condition stands twice, contradicts another, repeats the head, or is a test with a fixed answer. */
    IDLE_CONDITION(4),
    NEGATED_TEST(2),
    NEGATED_KEYWORD(0.5),
    NEGATED_RELATION(0.3),
    /** It is a frame rule. */
    KEEPS_FLUENT(-0.5),
    /** A variable stands once. */
    LONE_VARIABLE(0.5),
    /** A condition has variables, and shares none. */
    LOOSE_CONDITION(1),
    /** A variable stands twice in one term. */
    REPEATED_ARGUMENT(1.5),
    /** A variable stands at different arguments of one name. */
    CROSSED_ARGUMENTS(0.5),
    /** Few other rules are like it but for their constants. */
    RARE_SHAPE(1),
    /** Few are like it but for all their names. */
    RARE_OUTLINE(1),
    /** Few have the same kinds of condition. */
    RARE_SKELETON(1),
    /** Few of its shape have the same difference between two numbers. */
    RARE_STEP(1),
    /** No other rule has its head, word for word. The next ones go on from there. */
    NEW_HEAD(0.2),
    NEW_CONDITION(0.5),
    NEW_ATOM(0.3),
    NEW_GROUND_ATOM(0.5),
    /** No other rule reads this relation or fluent with this sign. */
    NEW_SIGN(0.7),
    /** None with such a head does. */
    NEW_DEPENDENCY(0.3),
    /** None joins these two arguments. */
    NEW_LINK(0.5),
    /** None has a variable of this name at this argument. */
    NEW_NAME(0.5),
    /** None has this constant there. */
    NEW_VALUE(0.5),
    /** None has a lone variable there. */
    NEW_LONE_VARIABLE(0.5),
    /** None has these two constants. */
    NEW_COMPANY(0.3),
    /** The other rules of its shape all differ in some place, where it repeats one of them. */
    REPEATED_KEY(1.5),
    /** It has a constant that is already more common in its place than others. */
    UNEVEN_COLUMN(0.5),
    /** It has a constant of its own where the others share a few. */
    ODD_IN_COLUMN(0.5),

    // The file's own symmetry, and what it leaves unused

    /** The rule has its image under a renaming. */
    MIRRORED(-1),
    /** It lacks one. */
    ORPHANED(1),
    /** The edit makes it a missing image. */
    GIVES_IMAGE(3),
    ADDS_IMAGE(4),
    ODD_ADDITION(-0.5),
    /** It reads a relation that nothing else does. */
    READS_UNREAD(3),

    // The findings, and the game's own play

    /** How near the rule is to a symptom, by provenance. */
    ON_TRAIL(1),
    ADDS_ON_TRAIL(0),
    /** It adds a goal where one is missing, a move to a deadlock, or an ending to endless play. */
    ADDS_WHAT_LACKS(1),
    /** How far the rule's share of faulty plays is from its share of sound ones. */
    SPECTRUM(1),
    HAS_SLIP(1),
    HAS_DEAD_CODE(1),
    HAS_BROKEN_PLAY(0.5),

    // A trial of the edited game

    TRIED(0),
    /** The share of the errors whose witnesses no longer show them. */
    CURES_FAULTS(3),
    CURES_SLIPS(1),
    CURES_DEAD_CODE(2),
    /** The share of the witnesses that it merely makes illegal. */
    FORBIDS_WITNESS(-0.5),
    STILL_FAULTY(-3),
    NEW_FAULT(-1),
    FEWER_UNDECLARED(2),
    /** The share of the sound plays that the players would see changed. */
    CHANGES_SOUND_PLAY(-1),
    CHANGES_NOTHING(-1),
    /** The edited rule never fires. */
    SILENT_EDIT(-1),
    ENDS_AT_ONCE(-4),
    REVIVES_RULES(1),
    SILENCES_RULES(-1),
    NEW_WINNER(1),
    LOST_WINNER(-1),
    SHORTER_PLAY(-0.5),
    MORE_MOVES(0),
    FEWER_MOVES(-1),
    MORE_FLUENTS(0),
    MORE_OUTCOMES(0.5),
    /** The scores do not always add up to the same. */
    VARIED_SUM(-0.5),
    /** For fewer names does the number of fluents ever rise above that of the start. */
    FEWER_GROWING(1),
    FEWER_SHRINKING(1),
    FEWER_VANISHING(1);

    private final double weight;

    Clue(double weight) {
        this.weight = weight;
    }

    public double weight() {
        return weight;
    }
}
