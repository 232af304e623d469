package gdlanalyze.datalog.gdl.spec;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.gdl.epilog.Library;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives each claim of a spec a relation of its own, so that claims are independent, and refuses any other rule that would change the
 * game. It works on the clauses of any dialect, before they are translated.
 */
final class ClaimHeads {
    private final Dialect dialect;
    private final SourceText text;
    private final boolean withVariables;
    private final Predicate<Struct> isOfTheGame;
    private final Map<Term, Claim> claims = new LinkedHashMap<>();

    /** With {@code withVariables}, a claim's relation has an argument for each variable that its body binds. */
    ClaimHeads(RuleSheet game, Dialect dialect, SourceText text, boolean withVariables) {
        this.dialect = dialect;
        this.text = text;
        this.withVariables = withVariables;
        if (dialect == Dialect.EPILOG) {
            // There, a rule for a name hides the facts of the state that have it, whatever their arity.
            Set<String> words = new HashSet<>(Set.of("action", "control"));
            game.forms().forEach(form -> form.forEach(part -> words.add(part.name())));
            this.isOfTheGame = atom -> words.contains(atom.name());
        } else {
            DependencyGraph graph = game.dependencies();
            Set<Signature> relations = graph.below(graph.defined());
            this.isOfTheGame = atom -> relations.contains(atom.signature()) && !game.isHelper(atom.signature());
        }
    }

    /** In the order of the spec. */
    List<Claim> claims() {
        return List.copyOf(claims.values());
    }

    List<Form> replace(List<Form> clauses, List<Diagnostic> problems) {
        return clauses.stream().map(clause -> replace(clause, problems)).toList();
    }

    private Form replace(Form clause, List<Diagnostic> problems) {
        boolean isRule = Set.of("<=", Expression.RULE).contains(clause.name())
                && !clause.args().isEmpty();
        Form head = isRule ? clause.args().get(0) : clause;
        Optional<Claim.Kind> kind = Stream.of(Claim.Kind.values())
                .filter(one -> one.id().equals(head.name()))
                .findFirst();
        Optional<String> fault = kind.isPresent() ? shapeFault(kind.get(), head) : helperFault(head);
        fault.ifPresent(message -> problems.add(Check.INVALID_CLAIM.error(head.span(), message)));
        List<Form> body = clause.args().stream()
                .skip(1)
                .filter(part -> isRule)
                .map(this::withKeywordFacts)
                .toList();
        if (fault.isPresent() || kind.isEmpty()) {
            return isRule && dialect == Dialect.EPILOG ? rule(clause, head, body) : clause;
        }
        List<Form> variables = new ArrayList<>();
        if (withVariables) {
            body.stream()
                    .flatMap(ClaimHeads::bound)
                    .distinct()
                    .forEach(name -> variables.add(new Form.Word(name, head.span())));
        }
        Claim claim = claims.computeIfAbsent(
                head.asTerm(),
                unused -> new Claim(
                        kind.get(),
                        head.args().get(0).name(),
                        text.of(head.args().get(0).span()),
                        clause.span(),
                        new Struct(
                                Signature.generatedName("claim", claims.size()),
                                variables.stream().map(Form::asTerm).toList()),
                        head.args().stream()
                                .skip(1)
                                .flatMap(play -> play.args().stream())
                                .map(move -> (Struct) move.asTerm())
                                .toList()));
        Form atom = apply(claim.atom().name(), variables, head.span());
        return isRule ? rule(clause, atom, body) : atom;
    }

    private static Form rule(Form clause, Form head, List<Form> body) {
        return apply(
                clause.name(), Stream.concat(Stream.of(head), body.stream()).toList(), clause.span());
    }

    private Optional<String> shapeFault(Claim.Kind kind, Form head) {
        List<Form> args = head.args();
        boolean expect = kind == Claim.Kind.EXPECT;
        if (args.size() == (expect ? 2 : 1)
                && args.get(0) instanceof Form.Word
                && head.asTerm().isGround()
                && (!expect || args.get(1).name().equals("play"))) {
            return Optional.empty();
        }
        String shape = dialect == Dialect.KIF
                ? "(" + kind.id() + " NAME" + (expect ? " (play MOVE...))" : ")")
                : kind.id() + "(NAME" + (expect ? ",play(MOVE,...))" : ")");
        return Optional.of(
                "the head of this claim must be " + shape + ", where NAME is a symbol, and it may have no variable");
    }

    private Optional<String> helperFault(Form head) {
        if (head.name().equals(Expression.HANDLER) && dialect == Dialect.EPILOG) {
            return Optional.of("an update rule would change the game, which a spec may not do");
        }
        return head.asTerm() instanceof Struct atom
                        && (isOfTheGame.test(atom)
                                || Keywords.named(atom.name()).isPresent())
                ? Optional.of("'" + atom.name()
                        + "' belongs to the game, and a spec may not add to it; give this helper another name")
                : Optional.empty();
    }

    /** In Epilog, a condition may read GDL's {@code goal} and, unless the game has those names, its {@code does} and {@code next}. */
    private Form withKeywordFacts(Form condition) {
        if (dialect != Dialect.EPILOG || condition.args().isEmpty()) {
            return condition;
        }
        Signature relation = new Signature(condition.name(), condition.args().size());
        if (relation.equals(Keywords.GOAL)
                || (List.of(Keywords.DOES, Keywords.NEXT).contains(relation)
                        && !isOfTheGame.test(relation.generalAtom()))) {
            return apply(Library.factName(relation), condition.args(), condition.span());
        }
        IntPredicate isCondition = at -> switch (condition.name()) {
            case "and", "or", "not" -> true;
            case "exists", "countofall" -> at == 1;
            default -> false;
        };
        List<Form> items = new ArrayList<>(((Form.Group) condition).items());
        // A count may stand anywhere in a term that is evaluated.
        IntPredicate hasCount =
                at -> condition.args().get(at).asTerm().toString().contains("(countofall ");
        IntStream.range(0, relation.arity())
                .filter(isCondition.or(hasCount))
                .forEach(at -> items.set(at + 1, withKeywordFacts(items.get(at + 1))));
        return new Form.Group(items, condition.span());
    }

    /** The named variables to which a condition gives a value, whichever way it holds. */
    private static Stream<String> bound(Form condition) {
        List<Form> args = condition.args();
        if (condition instanceof Form.Word) {
            return Stream.of(condition.name()).filter(name -> name.startsWith("?") && !name.startsWith("?_"));
        }
        return switch (condition.name()) {
            case "not", "exists", "distinct" -> Stream.empty();
            case "countofall" -> args.stream().skip(2).flatMap(ClaimHeads::bound);
            case "or" ->
                args.stream()
                        .flatMap(ClaimHeads::bound)
                        .filter(name ->
                                args.stream().allMatch(branch -> bound(branch).anyMatch(name::equals)));
            default -> args.stream().flatMap(ClaimHeads::bound);
        };
    }

    private static Form apply(String name, List<Form> args, Span span) {
        Form word = new Form.Word(name, span);
        return args.isEmpty()
                ? word
                : new Form.Group(Stream.concat(Stream.of(word), args.stream()).toList(), span);
    }
}
