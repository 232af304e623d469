package gdlanalyze.analyses.lint.edit;

import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole rules that a file may lack: a frame rule, an effect, a step of a counter, a start, an ending, or the base of a recursion. */
final class Templates {
    private static final int FEW = 8;

    private final List<WrittenRule> file;
    private final Lexicon lexicon;
    private final Offers offers;

    Templates(List<WrittenRule> file, Lexicon lexicon, Offers offers) {
        this.file = file;
        this.lexicon = lexicon;
        this.offers = offers;
    }

    void all() {

        for (int at = 1; at < file.size(); at++) {
            between(file.get(at - 1), file.get(at));
        }
        endings();
        List<Struct> moves = lexicon.conditions().stream()
                .filter(atom -> atom.signature().equals(Keywords.DOES) && atom.arg(1) instanceof Struct)
                .toList();
        Map<Signature, List<Struct>> fluents = new LinkedHashMap<>();
        for (Struct atom : lexicon.conditions()) {
            if (atom.signature().equals(Keywords.TRUE) && atom.arg(0) instanceof Struct fluent) {
                fluents.computeIfAbsent(fluent.signature(), unused -> new ArrayList<>())
                        .add(fluent);
            }
        }
        fluents.forEach((name, written) -> {
            Struct fluent = any(name);
            add(next(fluent), List.of(lexicon.holds(fluent)), 2);
            steps(fluent);
            starts(name, written);
        });
        fluents.forEach((name, written) -> {
            Struct fluent = any(name);
            for (Struct move : moves) {
                Set<Variable> more = new HashSet<>(fluent.variables());
                Map<Variable, Term> renamed = new HashMap<>();
                Struct does = move.substitute(variable -> renamed.computeIfAbsent(variable, unused -> claim(more)));
                frames(fluent, does, moves.size());
                effects(fluent, written, does, moves.size());
            }
        });
        file.stream().filter(rule -> !rule.isFact()).forEach(rule -> {
            base(rule);
            variants(rule);
        });
    }

    private static Struct any(Signature name) {
        Set<Variable> taken = new HashSet<>();
        return name.generalAtom().mapArgs(argument -> claim(taken));
    }

    private static Variable claim(Set<Variable> taken) {
        Variable variable = Lexicon.fresh(taken);
        taken.add(variable);
        return variable;
    }

    private static Struct next(Struct fluent) {
        return Keywords.atom(Keywords.NEXT, fluent);
    }

    /** The rule that is halfway between two which differ only in their numbers. */
    private void between(WrittenRule one, WrittenRule next) {
        halfway(one.term(), next.term())
                .ifPresent(rule -> offers.offer(new Edit(Edit.Kind.ADD_ROWS, one, (Struct) rule), 1));
    }

    private static Optional<? extends Term> halfway(Term one, Term other) {
        if (one.equals(other)) {
            return Optional.of(one);
        }
        if (one instanceof Struct low
                && other instanceof Struct high
                && low.signature().equals(high.signature())) {
            List<Term> parts = IntStream.range(0, low.arity())
                    .boxed()
                    .<Term>flatMap(at -> halfway(low.arg(at), high.arg(at)).stream())
                    .toList();
            return Optional.of(new Struct(low.name(), parts)).filter(made -> made.arity() == low.arity());
        }
        int distance = Numbered.distance(one, other).orElse(1);
        return distance % 2 == 0 ? Numbered.shift(one, distance / 2) : Optional.empty();
    }

    /** Ends the game on a condition that a goal reads. */
    private void endings() {
        List<Struct> conditions = lexicon.rulesOf(Keywords.GOAL).stream()
                .flatMap(rule -> WrittenRule.leaves(rule.term()).stream())
                .filter(leaf -> !leaf.isHead() && !leaf.isTest())
                .map(WrittenRule.Leaf::atom)
                .distinct()
                .toList();
        conditions.forEach(condition -> add(Keywords.atom(Keywords.TERMINAL), List.of(condition), conditions.size()));
        for (Struct unread : lexicon.conditions()) {
            if (lexicon.isUnread(unread.signature())) {
                add(Keywords.atom(Keywords.TERMINAL), List.of(unread), 2);
            }
        }
    }

    /** A recursive rule without its call, for the case in which that would join two equal ends. */
    private void base(WrittenRule rule) {
        for (Term part : WrittenRule.body(rule.term())) {
            if (part instanceof Struct call
                    && call.signature().equals(rule.head().signature())
                    && call.arity() >= 2) {
                for (int i = 1; i < call.arity(); i++) {
                    Unifier ends = new Unifier();
                    if (ends.unify(call.arg(i - 1), call.arg(i))) {
                        List<Term> rest = WrittenRule.body(rule.term()).stream()
                                .filter(other -> !other.equals(call))
                                .toList();
                        offers.offer(
                                new Edit(Edit.Kind.ADD_RULE, rule, (Struct)
                                        ends.resolve(WrittenRule.of(rule.head(), rest))),
                                call.arity() - 1);
                    }
                }
            }
        }
    }

    /** A copy with another constant throughout, or with the conditions of a rule next to it. */
    private void variants(WrittenRule rule) {
        for (Paths.Argument argument : Paths.arguments(WrittenRule.leaves(rule.term()))) {
            Set<Term> values = lexicon.values(argument.slot());
            for (Term value : argument.term() instanceof Struct && values.size() <= FEW ? values : Set.<Term>of()) {
                offers.offer(
                        new Edit(Edit.Kind.ADD_COPY, rule, (Struct) rule.term()
                                .rewrite(part -> part.equals(argument.term())
                                        ? value
                                        : part.equals(value) ? argument.term() : part)),
                        values.size());
                offers.offer(
                        new Edit(Edit.Kind.ADD_COPY, rule, Paths.put(rule.term(), argument.path(), value)),
                        values.size());
            }
        }
    }

    /** Keeps a fluent during a move, or unless that is made: always, if it is the mover's, or if the move is about another. */
    private void frames(Struct fluent, Struct does, int moves) {
        Struct kept = lexicon.holds(fluent);
        add(next(fluent), List.of(does, kept), moves);
        if (does.isGround()) {
            add(next(fluent), List.of(kept, WrittenRule.negated(does)), moves);
        }
        for (Paths.Argument own : Paths.arguments(kept)) {
            for (Paths.Argument moved : Paths.arguments(does)) {
                if (own.term() instanceof Variable && lexicon.fit(own.slot(), moved.slot())) {
                    add(next(fluent), List.of(does, kept, Struct.of("distinct", moved.term(), own.term())), 2 * moves);
                    if (moved.slot().equals(Slot.ROLE)) {
                        Struct owners = Paths.put(does, moved.path(), own.term());
                        add(next(fluent), List.of(owners, kept), moves);
                        if (does.arg(1).isGround()) {
                            add(next(fluent), List.of(kept, WrittenRule.negated(owners)), moves);
                        }
                    }
                }
            }
        }
    }

    /** Makes a fluent of the mover and the arguments of a move, and of constants with which the fluent is written. */
    private void effects(Struct fluent, List<Struct> written, Struct does, int moves) {
        List<Struct> made = List.of(fluent);
        for (int i = 0; i < fluent.arity(); i++) {
            Slot slot = Slot.ofFunction(fluent.signature(), i);
            int[] path = {i};
            List<Term> options = Stream.concat(
                            Paths.arguments(does).stream()
                                    .filter(moved ->
                                            moved.term() instanceof Variable && lexicon.fit(slot, moved.slot()))
                                    .map(Paths.Argument::term),
                            lexicon.written(slot).size() <= FEW / 2 ? lexicon.written(slot).stream() : Stream.empty())
                    .toList();
            made = made.stream()
                    .flatMap(partial -> options.stream()
                            .filter(option ->
                                    option.isGround() || !partial.args().contains(option))
                            .map(option -> Paths.put(partial, path, option)))
                    .limit(FEW * FEW)
                    .toList();
        }
        for (Struct effect : made) {
            boolean whole = effect.variables().containsAll(does.arg(1).variables());
            add(next(effect), List.of(does), moves * (whole || written.contains(effect) ? 1 : FEW) * made.size());
        }
    }

    /** Moves the last argument of a fluent along a table, or ends the game at the end of that. */
    private void steps(Struct fluent) {
        for (Signature table : fluent.arity() == 0 ? List.<Signature>of() : lexicon.tables()) {
            int[] last = {fluent.arity() - 1};
            if (table.arity() == 2
                    && lexicon.fit(Slot.ofFunction(fluent.signature(), last[0]), Slot.ofFunction(table, 0))) {
                Variable after = Lexicon.fresh(fluent.variables());
                add(
                        next(Paths.put(fluent, last, after)),
                        List.of(lexicon.holds(fluent), Struct.of(table.name(), fluent.arg(last[0]), after)),
                        lexicon.isUnread(table) ? 1 : 2);
                List<WrittenRule> rows = lexicon.rulesOf(table);
                add(
                        Keywords.atom(Keywords.TERMINAL),
                        List.of(lexicon.holds(Paths.put(
                                fluent, last, rows.get(rows.size() - 1).head().arg(1)))),
                        fluent.arity());
            }
        }
    }

    /** Starts a fluent that no {@code init} names: with values that the rules name, or at the start of a table. */
    private void starts(Signature name, List<Struct> written) {
        if (lexicon.rulesOf(Keywords.INIT).stream()
                .anyMatch(rule -> rule.head().arg(0) instanceof Struct set
                        && set.signature().equals(name))) {
            return;
        }
        Set<Struct> starts =
                new LinkedHashSet<>(written.stream().filter(Struct::isGround).toList());
        if (name.arity() == 1) {
            lexicon.values(Slot.ofFunction(name, 0)).stream()
                    .sorted(Comparator.comparingInt(
                            value -> Numbered.of(value).map(Numbered::number).orElse(0)))
                    .limit(FEW / 2)
                    .forEach(value -> starts.add(Struct.of(name.name(), value)));
        }
        int rank = 0;
        for (Struct start : starts) {
            add(Keywords.atom(Keywords.INIT, start), List.of(), ++rank);
        }
    }

    private void add(Struct head, List<Struct> body, int choices) {
        offers.offer(new Edit(Edit.Kind.ADD_RULE, lexicon.placeFor(head), WrittenRule.of(head, body)), choices);
    }
}
