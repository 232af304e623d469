package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a rules file in any dialect. What is not supported gets one message that names it. */
public final class Sheets {
    private static final Pattern HTML =
            Pattern.compile("(?i)[\\s\\uFEFF]*+<(!doctype|html|head|body|textarea|\\?xml|!--)");
    private static final Pattern ROLE = Pattern.compile("(?i)\\([\\s\\h]*+role[\\s\\h]|(?<![\\w(])role\\(");

    private static final Pattern COMMENT =
            Pattern.compile("%\\*\\s[\\s\\S]*?\\s\\*%|[%;].*|/\\*[\\s\\S]*?\\*/|//.*|'[^'\\r\\n]*'|\"[^\"\\r\\n]*\"");

    // No infix connective, and either a variable with a question mark or a bracket that follows no name.
    private static final Pattern PREFIX = Pattern.compile("(?s)(?!.*[,&|~])(\\(|.*\\?|[^(]*\\s\\().*");

    private Sheets() {}

    public static Reading read(String source, Optional<Dialect> chosen, Budget clock) {
        return read(source, Appendix.NONE, chosen, clock);
    }

    /** Reads a game, and more rules in its dialect. */
    public static Reading read(String source, Appendix appendix, Optional<Dialect> chosen, Budget clock) {
        Optional<String> rules = rulesIn(source);
        if (rules.isEmpty()) {
            return Reading.refused(
                    Dialect.KIF,
                    Check.SYNTAX_ERROR.error(
                            Span.START,
                            "this is an HTML or XML page with no element whose id is 'library'; save the raw text of the rules"));
        }
        String text = rules.get();
        Dialect dialect = chosen.orElseGet(() -> detect(text));
        Optional<Diagnostic> conflict = Residue.conflict(text).or(() -> Residue.conflict(appendix.text()));
        if (conflict.isPresent()) {
            return Reading.refused(dialect, conflict.get());
        }
        Reading reading = switch (dialect) {
            case KIF ->
                appendix.text().isEmpty()
                        ? KifReader.read(text)
                        : append(KifReader.read(text).sheet(), appendix);
            case INFIX -> InfixReader.read(text, appendix, chosen.isEmpty(), clock);
            case EPILOG -> EpilogReader.read(text, appendix, clock);
        };
        return unsupported(reading.sheet())
                .map(reason -> Reading.refused(dialect, reason))
                .orElse(reading);
    }

    /** The clauses that can be read, before they are given a meaning. Each that cannot adds a problem. */
    public static List<Form> clauses(String source, Dialect dialect, List<Diagnostic> problems) {
        String text = rulesIn(source).orElse("");
        return switch (dialect) {
            case KIF -> Brackets.group(Wrappers.unwrap(Lexer.tokens(text, problems)), problems);
            case INFIX -> InfixReader.clauses(text, problems);
            case EPILOG -> EpilogReader.clauses(text, problems);
        };
    }

    private static Optional<String> rulesIn(String source) {
        return isPage(source) ? Wrappers.library(source) : Optional.of(Wrappers.unfence(source));
    }

    /** Adds rules in prefix form to a game that has been read, in whichever dialect. */
    public static Reading append(RuleSheet game, Appendix appendix) {
        Reading more = KifReader.read(appendix.text(), appendix.edit());
        Map<String, String> spellings = new HashMap<>(more.sheet().spellings());
        spellings.keySet().removeAll(game.symbols());
        spellings.putAll(game.spellings());
        return new Reading(
                new RuleSheet(
                        game.dialect(),
                        Stream.concat(game.rules().stream(), more.sheet().rules().stream())
                                .toList(),
                        spellings,
                        Stream.concat(game.forms().stream(), more.sheet().forms().stream())
                                .toList(),
                        game.lowering()),
                more.problems());
    }

    /** Whether a goal or a move that was typed for a game is in prefix form, which every dialect accepts. */
    public static boolean isPrefix(String typed, Dialect dialect) {
        return dialect == Dialect.KIF || PREFIX.matcher(typed.strip()).matches();
    }

    /**
     * Reads one term without variables, such as a move, in the game's notation or in prefix form.
     *
     * @throws IllegalArgumentException if the text is anything else; the message says why
     */
    public static Struct readGroundTerm(String typed, RuleSheet game) {
        return isPrefix(typed, game.dialect())
                ? KifReader.readGroundTerm(typed)
                : InfixReader.readGroundTerm(typed, game);
    }

    /** Whether a text names a role, in any dialect, as every game does. */
    public static boolean namesARole(String text) {
        return ROLE.matcher(text).find()
                && (!isPage(text)
                        || Wrappers.library(text)
                                .filter(rules -> ROLE.matcher(rules).find())
                                .isPresent());
    }

    /** Whether the text is an HTML or XML page. */
    public static boolean isPage(String text) {
        return HTML.matcher(text).lookingAt();
    }

    /** Lets the lines vote, so that a stray line of another dialect is reported and does not decide. */
    private static Dialect detect(String text) {
        // A text with no rule yet goes by its first comment.
        int prefix = text.stripLeading().startsWith("%") && !text.contains("(") ? -1 : 0;
        boolean updates = false;
        boolean control = false;
        boolean gdl = false;
        String uncommented = text.contains("::") ? COMMENT.matcher(text).replaceAll("") : text;
        for (String line : (Iterable<String>) uncommented.lines()::iterator) {
            int end = 0;
            while (end < line.length() && line.charAt(end) != ';' && line.charAt(end) != '%') {
                end++;
            }
            String code = line.substring(0, end).toLowerCase(Locale.ROOT);
            prefix += code.contains("(<=") || code.contains("( <=") || code.contains("(role ") ? 1 : 0;
            prefix -= code.contains(":-") || code.contains("::") || code.contains("role(") ? 1 : 0;
            updates |= code.contains("::");
            control |= code.contains("control(");
            gdl |= code.contains("true(") || code.contains("does(") || code.contains("next(");
        }
        // An Epilog game needs no update rule, since an action without one is added to the state.
        return prefix >= 0 ? Dialect.KIF : updates || (control && !gdl) ? Dialect.EPILOG : Dialect.INFIX;
    }

    private static Optional<Diagnostic> unsupported(RuleSheet sheet) {
        List<Literal.Atom> knows = new ArrayList<>();
        List<Literal.Atom> states = new ArrayList<>();
        boolean defined = sheet.dialect() == Dialect.EPILOG;
        for (SourceRule rule : sheet.rules()) {
            defined |= rule.head().name().equals("knows");
            for (Literal.Atom atom : rule.atoms()) {
                if (atom.atom().name().equals("knows")) {
                    knows.add(atom);
                } else if (atom.atom().name().equals(Keywords.TRUE.name())) {
                    states.add(atom);
                }
            }
        }
        if (!knows.isEmpty() && !defined) {
            return Optional.of(Check.KEYWORD_MISUSE.error(
                    knows.get(0).span(), "'knows' belongs to GDL-III, which is not supported"));
        }
        if (states.size() > 1 && states.stream().allMatch(atom -> atom.atom().arity() == 2)) {
            return Optional.of(Check.KEYWORD_MISUSE.error(
                    states.get(0).span(),
                    "this is the older situation form of GDL, in which 'true' takes a state; it is not supported"));
        }
        return Optional.empty();
    }
}
