package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A valid game: its rules as written, and as a safe, stratified Datalog program. */
public final class Game {
    private final RuleSheet sheet;
    private final List<Rule> program;
    private final DependencyGraph graph;
    private final List<Struct> roles;
    private final Set<Signature> dynamic;
    private final Set<Signature> defined = new HashSet<>();

    /** The caller vouches that the sheet is valid and that {@code program} is its translation. */
    public Game(RuleSheet sheet, List<Rule> program) {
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
