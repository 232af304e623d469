package gdlanalyze.cli.play;

import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.WrittenMoves;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.HandPlay;
import gdlanalyze.analyses.session.Questions;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.gdl.read.Sheets;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.text.PositionText;
import gdlanalyze.reports.text.TextReport;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Carries out the commands of {@code play}. */
public final class PlayLoop {
    // A game need not end.
    private static final int MAX_AUTOMATIC = 1000;
    private static final Pattern NUMBERED = Pattern.compile("(.*\\S)\\s+(\\d{1,9})");

    private final PlayFiles files;
    private final PrintWriter out;
    private final boolean colour;
    private final SplittableRandom random;
    private final Set<Struct> automatic = new HashSet<>(Set.of(Keywords.RANDOM));
    private Analysis rules;
    private HandPlay play;
    private Turn turn;

    /** Chance moves by itself. */
    public PlayLoop(Analysis rules, PlayFiles files, PrintWriter out, boolean colour, long seed) {
        this.files = files;
        this.out = out;
        this.colour = colour;
        this.random = new SplittableRandom(seed);
        this.rules = rules;
        this.play = new HandPlay(rules);
        this.turn = new Turn(play.position(), play.game().sheet().spelling());
    }

    /** Shows the first state: the initial one, or that after the first play of a file. */
    public void start(Optional<String> file) {
        file.ifPresent(name -> follow(files.load(name, 1)));
        goOn();
    }

    String prompt() {
        return turn.role().stream()
                        .mapToObj(role -> spelling().of(roles().get(role)))
                        .findFirst()
                        .orElse("") + "> ";
    }

    /** What a line may be completed to. */
    List<String> completions() {
        List<String> moves = spelling().of(turn.options());
        return Stream.of(
                        moves.stream(),
                        Stream.of(Verb.values()).map(Verb::word),
                        moves.stream().map(move -> "why " + move),
                        spelling().of(roles()).stream().map(role -> "auto " + role))
                .flatMap(some -> some)
                .toList();
    }

    /**
     * Says whether to read on.
     *
     * @throws UserError or another exception with a message for the user, if the line cannot be carried out
     */
    boolean execute(String line) {
        String[] words = line.strip().split("\\s+", 2);
        Optional<Verb> named = Verb.named(words[0]);
        Verb verb = named.orElse(Verb.MOVE);
        String operand = named.isEmpty() ? line.strip() : words.length > 1 ? words[1] : "";
        if (operand.isEmpty() ? verb.needsOperand() : verb.operands.isEmpty()) {
            throw new UserError("write: " + (verb.word() + " " + verb.operands).strip());
        }
        switch (verb) {
            case MOVE -> move(operand);
            case UNDO -> undo();
            case RANDOM -> move(anyOption());
            case AUTO -> automate(operand);
            case SHOW -> show();
            case HISTORY -> history();
            case ASK -> ask(operand);
            case WHY -> why(term(operand));
            case LOAD -> load(operand);
            case RELOAD -> reload();
            case SAVE -> {
                files.save(operand, play.play());
                say("Saved " + Places.moves(length()) + " in " + operand + ".");
            }
            case EXPECT -> expect(operand.split("\\s+", 2));
            case HELP -> out.print(Verb.help());
            case QUIT -> {}
        }
        return verb != Verb.QUIT;
    }

    /** A move whose name is a number is taken by that name. */
    private Struct pick(String typed) {
        List<Struct> options = options();
        Struct move = term(typed);
        if (options.contains(move)) {
            return move;
        }
        if (typed.matches("\\d{1,9}")) {
            int number = Integer.parseInt(typed);
            if (number < 1 || number > options.size()) {
                throw new UserError("the moves are numbered from 1 to " + options.size());
            }
            return options.get(number - 1);
        }
        throw new UserError(typed + " is not legal for "
                + spelling().of(roles().get(turn.role().orElseThrow())) + "; 'why " + typed
                + "' says why, and 'help' lists the commands");
    }

    private List<Struct> options() {
        if (turn.options().isEmpty()) {
            throw new UserError("play has stopped; 'undo' takes a move back");
        }
        return turn.options();
    }

    private Struct anyOption() {
        return options().get(random.nextInt(options().size()));
    }

    /** A move in prefix form needs no outer brackets. */
    private Struct term(String typed) {
        boolean bare = typed.matches("[^(\\s]+\\s[^,]*");
        return Sheets.readGroundTerm(
                bare ? "(" + typed + ")" : typed, play.game().sheet());
    }

    private void move(String typed) {
        Struct move = term(typed);
        if (move.name().equals(WrittenMoves.JOINT) && !options().contains(move)) {
            restart();
            make(move.args().stream().map(Struct.class::cast).toList());
            goOn();
        } else {
            move(pick(typed));
        }
    }

    private void move(Struct move) {
        choose(move);
        goOn();
    }

    private void choose(Struct move) {
        turn.choose(move).ifPresent(this::make);
    }

    private void make(List<Struct> joint) {
        List<Struct> before = turn.position.fluents();
        try {
            play.make(joint);
        } finally {
            restart();
        }
        out.print(text().move(length(), joint, before, turn.position.fluents(), play.percepts()));
    }

    private void goOn() {
        for (int moves = 0;
                moves < MAX_AUTOMATIC && turn.role().stream().anyMatch(automaticRoles()::contains);
                moves++) {
            choose(anyOption());
        }
        show();
    }

    private void show() {
        if (!turn.isBegun()) {
            out.print(text().state(
                            turn.position,
                            play.position(Math.max(0, length() - 1)).fluents()));
        }
        turn.role().ifPresent(role -> out.print(text().options(role, turn.options())));
    }

    /** Back to the last choice that was not made at random. */
    private void undo() {
        if (length() == 0 && !turn.isBegun()) {
            throw new UserError("no move has been made");
        }
        boolean back = !turn.isBegun();
        restart();
        while (length() > 0
                && (back || (turn.asksOnly(automaticRoles()) && automaticRoles().size() < roles().size()))) {
            play.undo();
            restart();
            back = false;
        }
        show();
    }

    private void automate(String names) {
        List<Struct> chosen = Stream.of(names.split("[\\s,]+", -1))
                .filter(name -> !name.isEmpty())
                .map(this::term)
                .toList();
        if (!roles().containsAll(chosen)) {
            throw new UserError("the roles are " + String.join(", ", spelling().of(roles())));
        }
        automatic.clear();
        automatic.addAll(chosen);
        goOn();
    }

    private void history() {
        IntStream.range(0, length())
                .forEach(step -> say((step + 1) + ". "
                        + spelling().ofJointMove(roles(), play.play().moves().get(step))));
        if (length() == 0) {
            say("No move has been made.");
        }
    }

    private void ask(String goal) {
        out.print(TextReport.of(
                new Questions(rules.afresh())
                        .query(goal, play.play(), List.of(), true)
                        .withFindings(List.of()),
                colour));
    }

    /** Where play has stopped, it is asked for every role. */
    private void why(Struct move) {
        IntStream asked = turn.role().isPresent() ? turn.role().stream() : IntStream.range(0, roles().size());
        if (turn.position.terminal()) {
            say("The game is over, so no move can be made, whatever 'legal' says.");
        }
        asked.forEach(role ->
                ask(Keywords.atom(Keywords.LEGAL, roles().get(role), move).toString()));
    }

    private void load(String operand) {
        Matcher numbered = NUMBERED.matcher(operand);
        follow(
                numbered.matches()
                        ? files.load(numbered.group(1), Integer.parseInt(numbered.group(2)))
                        : files.load(operand, 1));
        show();
    }

    private void reload() {
        Play kept = play.play();
        Analysis edited = files.rules();
        play = new HandPlay(edited);
        rules = edited;
        follow(kept);
        show();
    }

    private void follow(Play wanted) {
        while (length() > 0) {
            play.undo();
        }
        try {
            wanted.moves().forEach(play::make);
            say("After " + Places.moves(length()) + ":");
        } catch (IllegalPlay illegal) {
            say("Kept " + length() + " of " + Places.moves(wanted.length()) + "; " + illegal.getMessage() + ".");
        } finally {
            restart();
        }
    }

    private void expect(String[] words) {
        if (!words[0].matches(spelling().dialect() == Dialect.KIF ? "[\\p{L}\\d][\\p{L}\\d_-]*" : "[a-z]\\w*")) {
            throw new UserError("the name of a claim must be a symbol, such as end_game");
        }
        String claim = play.expectation(words[0], words.length > 1 ? words[1] : "");
        Verdict verdict = files.append(claim, rules.afresh()).verdict();
        say(claim);
        say("Added to " + files.spec() + ". Its verdict: " + verdict.id() + ".");
    }

    private void restart() {
        turn = new Turn(play.position(), spelling());
    }

    private Set<Integer> automaticRoles() {
        return automatic.stream()
                .map(roles()::indexOf)
                .filter(role -> role >= 0)
                .collect(Collectors.toSet());
    }

    private void say(String line) {
        out.println(Terminal.printable(line));
    }

    private int length() {
        return play.play().length();
    }

    private List<Struct> roles() {
        return play.game().roles();
    }

    private Spelling spelling() {
        return play.game().sheet().spelling();
    }

    private PositionText text() {
        return new PositionText(spelling(), roles(), play.boards(), colour);
    }
}
