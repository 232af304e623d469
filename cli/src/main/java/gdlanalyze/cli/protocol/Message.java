package gdlanalyze.cli.protocol;

import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.lang.Struct;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a game manager sends to a player. Clocks are in whole seconds. */
sealed interface Message {
    record Info() implements Message {}

    /** The {@code rules} are in prefix form. */
    record Preview(String rules, Duration clock) implements Message {}

    record Start(String id, String role, String rules, Duration startClock, Duration playClock) implements Message {}

    /** {@code last} is absent before the first move. */
    record Play(String id, Optional<List<Struct>> last) implements Message {}

    record Stop(String id) implements Message {}

    record Abort(String id) implements Message {}

    /**
     * Reads one, in upper or lower case.
     *
     * @throws IllegalArgumentException if it is malformed; the message says why
     */
    static Message parse(String text) {
        Form form = KifReader.readForm(text);
        List<Form> args = form.args();
        return switch (form instanceof Form.Group ? form.name() : "") {
            case "info", "ping" -> new Info();
            case "preview" -> {
                expect(args.size() == 2, "(PREVIEW (rules) clock)");
                yield new Preview(rules(args.get(0)), clock(args.get(1)));
            }
            case "start" -> {
                expect(args.size() >= 5, "(START id role (rules) startclock playclock)");
                yield new Start(
                        id(args.get(0)),
                        args.get(1).written(),
                        rules(args.get(2)),
                        clock(args.get(3)),
                        clock(args.get(4)));
            }
            case "play" -> {
                expect(args.size() == 2, "(PLAY id NIL) or (PLAY id (move ...))");
                yield new Play(id(args.get(0)), moves(args.get(1)));
            }
            case "stop" -> {
                expect(args.size() == 2, "(STOP id (move ...))");
                yield new Stop(id(args.get(0)));
            }
            case "abort" -> {
                expect(args.size() == 1, "(ABORT id)");
                yield new Abort(id(args.get(0)));
            }
            default ->
                throw new IllegalArgumentException("expected INFO, PREVIEW, START, PLAY, STOP or ABORT, in brackets");
        };
    }

    private static String id(Form form) {
        expect(form instanceof Form.Word, "a symbol as the match id");
        return form.name();
    }

    /** One rule on each line, so that the line of an error is the number of its rule. */
    private static String rules(Form form) {
        expect(form instanceof Form.Group, "the rules in one pair of brackets");
        return ((Form.Group) form).items().stream().map(Form::written).collect(Collectors.joining("\n"));
    }

    private static Duration clock(Form form) {
        expect(form.written().matches("0*[1-9][0-9]{0,6}"), "a clock in whole seconds, from 1 to 9999999");
        return Duration.ofSeconds(Long.parseLong(form.written()));
    }

    private static Optional<List<Struct>> moves(Form form) {
        if (form instanceof Form.Group group) {
            return Optional.of(group.items().stream()
                    .map(move -> KifReader.readGroundTerm(move.written()))
                    .toList());
        }
        expect(form.name().equals("nil"), "NIL, or the moves in one pair of brackets");
        return Optional.empty();
    }

    private static void expect(boolean condition, String what) {
        if (!condition) {
            throw new IllegalArgumentException("expected " + what);
        }
    }
}
