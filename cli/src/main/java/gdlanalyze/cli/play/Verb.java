package gdlanalyze.cli.play;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands of {@code play}. Anything else that is typed is a move. */
enum Verb {
    MOVE("MOVE", "make a move; its number or its name alone does too"),
    UNDO("", "take back your last move"),
    RANDOM("", "make the present choice at random"),
    AUTO("[ROLE...]", "let these roles, and no others, move at random from now on"),
    SHOW("", "show the state and the legal moves again"),
    HISTORY("", "list the moves so far"),
    ASK("GOAL", "answer conditions in this state, or say why they fail"),
    WHY("MOVE", "say why a move is not legal, or why it is"),
    LOAD("FILE [N]", "start from a saved play, or from the Nth witness of a JSON report"),
    RELOAD("", "read the edited rules, and keep the play as far as it is legal"),
    SAVE("FILE", "write the play as JSON"),
    EXPECT("NAME [GOAL]", "add the play to the spec, as a claim"),
    HELP("", "list these commands"),
    QUIT("", "leave; so does the end of the input");

    final String operands;
    private final String purpose;

    Verb(String operands, String purpose) {
        this.operands = operands;
        this.purpose = purpose;
    }

    static Optional<Verb> named(String word) {
        return Stream.of(values()).filter(verb -> verb.word().equals(word)).findFirst();
    }

    static String help() {
        return Stream.of(values())
                .map(verb -> String.format(Locale.ROOT, "  %-20s%s\n", verb.word() + " " + verb.operands, verb.purpose))
                .collect(Collectors.joining());
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean needsOperand() {
        return !operands.isEmpty() && !operands.startsWith("[");
    }
}
