package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * An Epilog rule may leave it to its caller to give a variable a value, and a GDL rule may not. Such a relation gets a
 * condition that it is asked about those inputs, as in the magic-set transformation. Each caller has a copy of its own, so
 * that no relation comes to depend on what only another caller reads.
 */
final class Callers {
    private static final int MAX_COPIES = 5000;

    /** A relation for one caller, and the relation that holds what this caller asks. */
    private record Copy(String name, String asked) {}

    /** A call and the conditions before it. */
    private record Site(Struct call, List<Struct> context) {}

    private final Draft draft;
    private final Map<Signature, Mode> modes;
    private final BindingOrder order = new BindingOrder(this::inputs);
    private final Map<Signature, List<SourceRule>> needy = new LinkedHashMap<>();
    private final Map<Signature, Set<Signature>> components;
    private final Map<Site, Map<Signature, Copy>> sites = new HashMap<>();
    private final Set<Signature> copied = new HashSet<>();
    private final Set<Signature> asked = new HashSet<>();
    private final Set<Struct> questions = new HashSet<>();

    Callers(Draft draft, Map<Signature, Mode> modes) {
        this.draft = draft;
        this.modes = modes;
        this.components = SourceRule.dependencies(draft.rules()).componentOfEach();
    }

    void bind() {
        List<SourceRule> rules = draft.rules();
        int known = -1;
        while (known < needy.size()) {
            known = needy.size();
            rules.stream()
                    .filter(this::needsInputs)
                    .forEach(rule -> needy.putIfAbsent(rule.relation(), new ArrayList<>()));
        }
        rules.forEach(
                rule -> needy.getOrDefault(rule.relation(), new ArrayList<>()).add(rule));
        draft.expand(rule -> needy.containsKey(rule.relation()) ? List.of() : List.of(passInputs(rule, Map.of())));
        // What nothing calls is kept, callers first, so that it can be reported as unused.
        List<DependencyGraph.Component> calleesFirst =
                SourceRule.dependencies(rules).components();
        for (int i = calleesFirst.size() - 1; i >= 0; i--) {
            for (Signature unused : calleesFirst.get(i).relations()) {
                if (needy.containsKey(unused) && !copied.contains(unused)) {
                    copy(unused, new HashMap<>(), false);
                }
            }
        }
    }

    /** Where the questions depend on a negated answer, they are replaced by all that could be asked. */
    void breakNegativeCycles(Inference domains) {
        Set<Signature> cyclic = new HashSet<>();
        SourceRule.dependencies(draft.rules()).components().stream()
                .filter(DependencyGraph.Component::recursesThroughNegation)
                .forEach(component ->
                        component.relations().stream().filter(asked::contains).forEach(cyclic::add));
        Set<Signature> listed = new HashSet<>();
        draft.expand(rule -> !cyclic.contains(rule.relation())
                ? List.of(rule)
                : !listed.add(rule.relation())
                        ? List.of()
                        : Relaxation.atoms(rule.relation(), domains, rule.span()).stream()
                                .map(fact -> SourceRule.generated(rule.span(), fact))
                                .toList());
    }

    private boolean needsInputs(SourceRule rule) {
        Mode mode = modes.get(rule.relation());
        // A count is 0 for inputs that match nothing, so only its callers can list them.
        return mode != null && !mode.inputs().isEmpty() && (Counts.isCount(rule) || !order.isSafe(rule));
    }

    private List<Term> inputs(Struct atom) {
        return needy.containsKey(atom.signature())
                ? modeOf(atom.signature()).inputsOf(atom)
                : BindingOrder.operands(atom);
    }

    private Mode modeOf(Signature relation) {
        return Objects.requireNonNull(modes.get(relation));
    }

    /** {@code own} are the copies that the rule belongs with. Its recursive calls stay among them. */
    private SourceRule passInputs(SourceRule rule, Map<Signature, Copy> own) {
        if (rule.atoms().stream().noneMatch(atom -> needy.containsKey(atom.relation()))) {
            return rule;
        }
        return order.rewrite(rule, (call, context) -> {
            Signature callee = call.atom().signature();
            if (!needy.containsKey(callee)) {
                return call.atom();
            }
            Site site =
                    new Site(call.atom(), context.stream().map(Formula::asTerm).toList());
            boolean recursive = !Collections.disjoint(own.keySet(), components.getOrDefault(callee, Set.of()));
            Copy copy = copy(callee, recursive ? own : sites.computeIfAbsent(site, unused -> new HashMap<>()), true);
            SourceRule question =
                    SourceRule.generated(call.span(), new Struct(copy.asked(), inputs(call.atom())), context);
            if (questions.add(question.asTerm())) {
                draft.add(question);
            }
            return new Struct(copy.name(), call.atom().args());
        });
    }

    /** A copy that is {@code called} stands for only some uses of the rules, so no finding is about it. */
    private Copy copy(Signature relation, Map<Signature, Copy> own, boolean called) {
        Copy known = own.get(relation);
        if (known != null) {
            return known;
        }
        List<SourceRule> rules = needy.getOrDefault(relation, List.of());
        if (asked.size() == MAX_COPIES) {
            throw Untranslatable.limit(rules.get(0).span(), "this is reached by too many different chains of calls");
        }
        Mode mode = modeOf(relation);
        Struct call = new Struct(relation.name(), mode.pattern().args())
                .substitute(variable -> mode.inputs().contains(variable) ? variable : draft.variable("any"));
        Struct question = draft.helper("asked_" + relation.name(), mode.inputs(), call);
        asked.add(question.signature());
        Copy copy = new Copy(
                copied.add(relation) ? relation.name() : draft.alias(relation.name(), relation.name()),
                question.name());
        own.put(relation, copy);
        for (SourceRule rule : rules) {
            List<Formula> body = new ArrayList<>(rule.body());
            body.add(0, new Formula.Sentence(new Struct(copy.asked(), inputs(rule.head())), rule.headSpan()));
            draft.add(passInputs(
                    new SourceRule(
                            new Struct(copy.name(), rule.head().args()),
                            rule.headSpan(),
                            body,
                            rule.span(),
                            called || rule.generated()),
                    own));
        }
        return copy;
    }
}
