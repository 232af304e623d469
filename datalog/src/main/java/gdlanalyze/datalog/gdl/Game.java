package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A valid game: its rules as written, and as a safe, stratified Datalog program. */
public final class Game {
    private final RuleSheet sheet;
    private final List<Rule> program;
    private final DependencyGraph graph;
    private final List<Struct> roles;
    private final Set<Signature> dynamic;
    private final List<Signature> watched;
    private final Set<Signature> defined = new HashSet<>();

    /** The caller vouches that the sheet is valid and that {@code program} is its translation. */
    public Game(RuleSheet sheet, List<Rule> program) {
        this(sheet, program, List.of());
    }

    private Game(RuleSheet sheet, List<Rule> program, List<Signature> watched) {
        this.watched = List.copyOf(watched);
        this.sheet = sheet;
        this.program = List.copyOf(program);
        this.graph = new DependencyGraph(program);
        this.roles = rolesOf(graph);
        sheet.rules().forEach(rule -> defined.add(rule.relation()));
        this.dynamic = graph.above(List.of(Keywords.TRUE, Keywords.DOES));
    }

    /** The roles that the facts of a program name, in their order. */
    public static List<Struct> rolesOf(DependencyGraph graph) {
        Set<Struct> named = new LinkedHashSet<>();
        for (Rule fact : graph.rulesOf(Keywords.ROLE)) {
            named.add((Struct) fact.head().arg(0));
        }
        return List.copyOf(named);
    }

    /** The same game, whose grounding has the atoms of these relations even though play does not depend on them. */
    public Game watching(List<Signature> relations) {
        return new Game(sheet, program, relations);
    }

    public List<Signature> watched() {
        return watched;
    }

    /** The same game with its roles in another order. */
    public Game withRoles(List<Struct> order) {
        Stream<Rule> facts = graph.rulesOf(Keywords.ROLE).stream()
                .sorted(Comparator.comparingInt(
                        fact -> order.indexOf(fact.head().arg(0))));
        return new Game(
                sheet,
                Stream.concat(
                                facts,
                                program.stream().filter(rule -> !rule.relation().equals(Keywords.ROLE)))
                        .toList(),
                watched);
    }

    public RuleSheet sheet() {
        return sheet;
    }

    public List<Rule> program() {
        return program;
    }

    public DependencyGraph graph() {
        return graph;
    }

    /** The roles, in the order of the file. */
    public List<Struct> roles() {
        return roles;
    }

    /** Whether the role needs a goal, as every role but {@code random} does. */
    public boolean isPlayer(int role) {
        return !roles.get(role).equals(Keywords.RANDOM);
    }

    public boolean defines(Signature relation) {
        return defined.contains(relation);
    }

    /** Whether a relation depends on the state or on the moves. */
    public boolean isDynamic(Signature relation) {
        return dynamic.contains(relation);
    }
}
