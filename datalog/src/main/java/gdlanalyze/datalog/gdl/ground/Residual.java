package gdlanalyze.datalog.gdl.ground;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.GroundProgram;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.store.TermTable;
import gdlanalyze.datalog.wellfounded.GroundRules;
import gdlanalyze.datalog.wellfounded.Grouping;
import gdlanalyze.datalog.wellfounded.Valuation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Cuts a solved ground program down to the undefined atoms that the keywords depend on. */
final class Residual {
    private static final int UNNUMBERED = -1;

    private final Game game;
    private final GroundProgram program;
    private final Valuation values;
    private final Budget budget;
    private final Database database;
    private final int[] numbers;
    private final IntArrayList pending = new IntArrayList();
    private final Map<Integer, Struct> built = new HashMap<>();
    private int atoms = GroundGame.FIRST_FLUENT;

    Residual(Game game, GroundProgram program, Valuation values, Budget budget) {
        this.game = game;
        this.program = program;
        this.values = values;
        this.budget = budget;
        this.database = program.database();
        this.numbers = new int[program.rules().atoms()];
        Arrays.fill(numbers, UNNUMBERED);
    }

    GroundGame build(Set<Span> deadRules, Set<Span> tracked) {
        Relation now = database.relation(Keywords.TRUE);
        List<Struct> constant = new ArrayList<>();
        List<Integer> changing = new ArrayList<>();
        for (int row : sortedRows(Keywords.TRUE, Optional.empty())) {
            if (values.isTrue(program.atom(Keywords.TRUE, row))) {
                constant.add(term(now.get(row, 0)));
            } else {
                changing.add(row);
                numbers[program.atom(Keywords.TRUE, row)] = atoms++;
            }
        }
        List<List<Integer>> moveRows = new ArrayList<>();
        for (Struct role : game.roles()) {
            moveRows.add(sortedRows(Keywords.DOES, Optional.of(role)));
            for (int row : moveRows.get(moveRows.size() - 1)) {
                numbers[program.atom(Keywords.DOES, row)] = atoms++;
            }
        }

        List<GroundGame.Fluent> fluents = new ArrayList<>();
        for (int row : changing) {
            int[] tuple = now.tuple(row);
            boolean initial = database.relation(Keywords.INIT).find(tuple) >= 0;
            fluents.add(new GroundGame.Fluent(term(tuple[0]), initial, number(program.find(Keywords.NEXT, tuple))));
        }
        List<GroundGame.Move> moves = new ArrayList<>();
        List<GroundGame.Goal> goals = new ArrayList<>();
        for (int role = 0; role < moveRows.size(); role++) {
            for (int row : moveRows.get(role)) {
                int[] tuple = database.relation(Keywords.DOES).tuple(row);
                moves.add(new GroundGame.Move(role, term(tuple[1]), number(program.find(Keywords.LEGAL, tuple))));
            }
            for (int row : sortedRows(Keywords.GOAL, Optional.of(game.roles().get(role)))) {
                Struct value = term(database.relation(Keywords.GOAL).get(row, 1));
                goals.add(new GroundGame.Goal(role, value, number(program.atom(Keywords.GOAL, row))));
            }
        }
        int terminal = number(program.find(Keywords.TERMINAL, new int[0]));
        Map<Struct, Integer> watched = new LinkedHashMap<>();
        for (Signature relation : game.watched()) {
            for (int row = 0; row < database.relation(relation).size(); row++) {
                watched.put(database.atom(relation, row), number(program.atom(relation, row)));
            }
        }
        return new GroundGame(
                game.roles().size(),
                List.copyOf(fluents),
                List.copyOf(constant),
                List.copyOf(moves),
                List.copyOf(goals),
                terminal,
                watched,
                rules(),
                new Firings(program, values, numbers, deadRules, tracked),
                new AtomNames(program, numbers));
    }

    /** The rows that are not false, of one role if given, in an order that does not depend on the engine. */
    private List<Integer> sortedRows(Signature keyword, Optional<Struct> role) {
        Relation relation = database.relation(keyword);
        TermTable terms = database.terms();
        int wanted = role.map(terms::intern).orElse(TermTable.ABSENT);
        List<Integer> rows = new ArrayList<>();
        for (int row = 0; row < relation.size(); row++) {
            if (!values.isFalse(program.atom(keyword, row)) && (role.isEmpty() || relation.get(row, 0) == wanted)) {
                rows.add(row);
            }
        }
        budget.spend(1500L * rows.size());
        int last = keyword.arity() - 1;
        rows.sort((a, b) -> terms.compare(relation.get(a, last), relation.get(b, last)));
        return rows;
    }

    /** Like {@link TermTable#term}, but equal subterms are one object, since there may be a great many moves. */
    private Struct term(int id) {
        Struct known = built.get(id);
        if (known == null) {
            TermTable terms = database.terms();
            Term[] args = new Term[terms.arityOf(id)];
            Arrays.setAll(args, i -> term(terms.arg(id, i)));
            known = Struct.of(terms.signature(terms.functorOf(id)).name(), args);
            built.put(id, known);
        }
        return known;
    }

    /** The atom of the ground game for an atom of the program, or for -1, which stands for one never derived. */
    private int number(int atom) {
        if (atom < 0 || values.isFalse(atom)) {
            return GroundGame.FALSE;
        }
        if (values.isTrue(atom)) {
            return GroundGame.TRUE;
        }
        if (numbers[atom] == UNNUMBERED) {
            numbers[atom] = atoms++;
            pending.add(atom);
        }
        return numbers[atom];
    }

    private GroundRules rules() {
        GroundRules all = program.rules();
        budget.spend(15L * (all.count() + all.starts()[all.count()]));
        Grouping byHead = all.byHead();
        GroundRules.Writer writer = new GroundRules.Writer(16, 16);
        writer.endRule(GroundGame.TRUE);
        for (int p = 0; p < pending.size(); p++) {
            int head = pending.get(p);
            for (int i = byHead.start(head); i < byHead.end(head); i++) {
                int rule = byHead.item(i);
                if (!values.refutesBody(all, rule)) {
                    for (int at = all.starts()[rule]; at < all.starts()[rule + 1]; at++) {
                        int literal = all.literals()[at];
                        if (!values.satisfies(literal)) {
                            int atom = number(GroundRules.atomOf(literal));
                            writer.literal(
                                    GroundRules.isNegative(literal)
                                            ? GroundRules.negative(atom)
                                            : GroundRules.positive(atom));
                        }
                    }
                    writer.endRule(numbers[head]);
                }
            }
        }
        return writer.finish(atoms);
    }
}
