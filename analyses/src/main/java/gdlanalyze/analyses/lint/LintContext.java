package gdlanalyze.analyses.lint;

import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the lint rules may know about the text of a game, and which rules they have found never to fire. */
public final class LintContext {
    // Each looks at every name of the file.
    private static final int MAX_SUGGESTIONS = 50;

    private final RuleSheet sheet;
    private final Lazy<SourceText> text;
    private final DependencyGraph dependencies;
    private final Set<Signature> used;
    private final Optional<Inference> domains;
    private final List<SourceRule> written;
    private final Map<Signature, List<SourceRule>> byRelation = new HashMap<>();
    private final Set<Signature> fluentNames = new HashSet<>();
    private final Set<Span> passedOver = new HashSet<>();
    private final FollowUps followUps = new FollowUps(this::givers);

    private final Map<Signature, Heads> heads = new HashMap<>();
    private Budget budget;
    private int suggestions;

    public LintContext(Loaded loaded, String source, Budget budget) {
        this.budget = budget;
        this.sheet = loaded.sheet();
        this.text = new Lazy<>(() -> new SourceText(source));
        this.dependencies = sheet.dependencies();
        // The obsolete forms of keywords are reported as such, and not again as unused. The claims of a spec are
        // generated.
        List<Signature> roots = new ArrayList<>(Keywords.ALL);
        for (Signature relation : dependencies.defined()) {
            if (Keywords.named(relation.name()).isPresent() || relation.isGenerated()) {
                roots.add(relation);
            }
        }
        this.used = dependencies.below(roots);
        this.domains = loaded.program()
                .flatMap(program -> Attempt.of(() -> Inference.of(program, Share.DOMAIN_INFERENCE.of(budget)))
                        .result());
        this.written = new ArrayList<>();
        for (SourceRule rule : sheet.rules()) {
            byRelation
                    .computeIfAbsent(rule.relation(), unused -> new ArrayList<>())
                    .add(rule);
            if (!rule.generated()) {
                SourceRule last = written.isEmpty() ? rule : written.get(written.size() - 1);
                if (sheet.dialect() != Dialect.EPILOG
                        && last.span().equals(rule.span())
                        && last.body().size() == rule.body().size()
                        && !last.body().equals(rule.body())) {
                    passedOver.add(rule.span());
                }
                written.add(rule);
            }
            if (setsAFluent(rule) && rule.head().arg(0) instanceof Struct fluent) {
                fluentNames.add(fluent.signature());
            }
        }
        // An update rule that the reader has reported as idle gets no further findings.
        loaded.problems().stream()
                .filter(problem -> problem.check().equals(Check.MOVE_NEVER_LEGAL))
                .forEach(idle -> written.stream()
                        .map(SourceRule::span)
                        .filter(span -> span.contains(idle.span()))
                        .forEach(passedOver::add));
        domains.ifPresent(known ->
                fluentNames.addAll(known.atoms().argument(Keywords.TRUE, 0).names()));
    }

    public static boolean setsAFluent(SourceRule rule) {
        return rule.relation().equals(Keywords.INIT) || rule.relation().equals(Keywords.NEXT);
    }

    /** Charges further work to another budget. */
    public void charge(Budget next) {
        budget = next;
    }

    public RuleSheet sheet() {
        return sheet;
    }

    public SourceText text() {
        return text.get();
    }

    public FollowUps followUps() {
        return followUps;
    }

    /** The dependencies as written, without the helper relations of the translation. */
    public DependencyGraph dependencies() {
        return dependencies;
    }

    /** Absent if the rules are not safe. */
    public Optional<Inference> domains() {
        return domains;
    }

    /** The rules and facts that the author wrote. */
    public List<SourceRule> written() {
        return written;
    }

    /** Those that have a body, and on which some keyword depends. A rule that a range made several of is left out: one copy says little. */
    public List<SourceRule> usedRules() {
        return written.stream()
                .filter(rule -> !rule.body().isEmpty() && isUsed(rule.relation()) && !passedOver.contains(rule.span()))
                .toList();
    }

    /** The different atoms of a relation that the {@link #usedRules} read. */
    public Stream<Struct> conditions(Signature relation) {
        return usedRules().stream()
                .flatMap(rule -> rule.atoms().stream())
                .map(Literal.Atom::atom)
                .filter(atom -> atom.signature().equals(relation))
                .distinct();
    }

    public boolean isUsed(Signature relation) {
        return used.contains(relation);
    }

    public boolean isUndefined(Signature relation) {
        return !byRelation.containsKey(relation)
                && !sheet.isHelper(relation)
                && Keywords.named(relation.name()).isEmpty();
    }

    /** The names that {@code init} and {@code next} give to fluents. */
    public Set<Signature> fluentNames() {
        return fluentNames;
    }

    public List<SourceRule> rulesOf(Signature relation) {
        return byRelation.getOrDefault(relation, List.of());
    }

    /** The rules that could make an atom true: for a fluent those of {@code init} and {@code next}, for a move those of {@code legal}. */
    public List<SourceRule> givers(Struct atom) {
        Signature relation = atom.signature();
        List<Signature> sources = relation.equals(Keywords.TRUE)
                ? List.of(Keywords.INIT, Keywords.NEXT)
                : List.of(relation.equals(Keywords.DOES) ? Keywords.LEGAL : relation);
        List<SourceRule> givers = new ArrayList<>();
        for (Signature source : sources) {
            Struct wanted = new Struct(source.name(), atom.args());
            rulesFitting(wanted).stream().filter(rule -> !keepsAnyFluent(rule)).forEach(givers::add);
        }
        return givers;
    }

    /** The rules whose head may be the atom. */
    public List<SourceRule> rulesFitting(Struct atom) {
        List<SourceRule> near = heads.computeIfAbsent(atom.signature(), relation -> new Heads(rulesOf(relation)))
                .near(atom);
        budget.spend(100 + 30L * near.size());
        return near.stream()
                .filter(rule -> Unifier.mayOverlap(rule.head(), atom))
                .toList();
    }

    /** Whether the rule only carries fluents over, whatever they are. */
    public static boolean keepsAnyFluent(SourceRule rule) {
        return rule.isFrame() && rule.head().arg(0) instanceof Variable;
    }

    /** A name in quotes, as the author spells it. */
    public String quote(String name) {
        return "'" + sheet.spell(name) + "'";
    }

    /** A question that names the nearest other symbol, or nothing. */
    public String suggest(String name, Collection<Signature> among, int arity) {
        if (++suggestions > MAX_SUGGESTIONS) {
            return "";
        }
        List<String> names = among.stream()
                .filter(other -> other.arity() == arity && !sheet.isHelper(other))
                .map(Signature::name)
                .sorted()
                .toList();
        return NearNames.lookalike(name, names)
                .or(() -> NearNames.nearest(name, names))
                .map(near -> "; did you mean " + quote(near) + "?")
                .orElse("");
    }
}
