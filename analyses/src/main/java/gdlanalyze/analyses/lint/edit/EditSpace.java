package gdlanalyze.analyses.lint.edit;

import com.carrotsearch.hppc.LongHashSet;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Lists the small edits of one file, each with the clues that the text gives. No edit is listed twice. */
public final class EditSpace {
    // A file that treats the roles alike has too few rules about each to show their swap.
    private static final double ROLE_SUPPORT = 0.7;

    private final List<WrittenRule> rules;
    private final Lexicon lexicon;
    private final Habits habits;
    private final Symmetry symmetry;
    private final LongHashSet listed = new LongHashSet();
    private final Map<Integer, ConditionEdits> conditions = new HashMap<>();
    private final List<Candidate> found = new ArrayList<>();
    private final Map<Integer, Clues> oddities = new HashMap<>();
    private Budget budget;

    /** An edit, and what speaks for it so far. */
    public record Candidate(Edit edit, Clues clues) {}

    /**
     * Learns the habits of a file.
     *
     * @throws LimitReached if it is too large for the budget
     */
    public EditSpace(RuleSheet sheet, Budget budget) {
        this.budget = budget;
        this.rules = WrittenRule.all(sheet);
        this.habits = new Habits(rules, budget);
        this.lexicon = new Lexicon(rules, sheet.dialect());
        this.symmetry = new Symmetry(rules, lexicon, habits, Share.RENAMED_RULES.of(budget));
    }

    /** How odd a rule is among the others. A long rule has more that can be odd, so its length is evened out. */
    public double oddness(WrittenRule rule) {
        habits.without(rule, () -> before(rule));
        return before(rule).score() / Math.sqrt(habits.of(rule).leaves.size());
    }

    /**
     * The edits within some rules, and the new rules, as far as the budget goes. The commonest kinds come first, for one rule after
     * another.
     */
    public List<Candidate> list(List<WrittenRule> suspects, Budget allowed) {
        List<WrittenRule> proper =
                suspects.stream().filter(rule -> !rule.isFact()).toList();
        List<Runnable> kinds = List.of(
                () -> symmetry.missing()
                        .forEach(image -> offer(new Edit(Edit.Kind.ADD_COPY, image.model(), image.rule()), 1)),
                () -> within(suspects, rule -> new RuleEdits(rule, rules, lexicon, this::offer).typos()),
                () -> within(
                        proper.stream().filter(WrittenRule::isUpdate).toList(),
                        rule -> new EffectEdits(rule, lexicon, this::offer).all()),
                () -> within(proper, rule -> conditionsOf(rule).likely()),
                () -> new Templates(rules, lexicon, this::offer).all(),
                () -> new RowEdits(lexicon, this::offer).all(),
                () -> within(proper, rule -> new RuleEdits(rule, rules, lexicon, this::offer).misjudgements()),
                () -> within(
                        suspects.stream()
                                .filter(rule -> !rule.isFact() || takesConditions(rule.head()))
                                .toList(),
                        rule -> conditionsOf(rule).others()));
        for (Runnable kind : kinds) {
            budget = Share.ONE_KIND_OF_EDIT.of(allowed);
            Attempt.run(kind);
        }
        return take();
    }

    /** The rules that would give a goal, a move or an ending in just the states that lack one. */
    public List<Candidate> cases(MissingCases.Examples examples, RuleMachine machine, Budget allowed) {
        budget = allowed;
        machine.charge(allowed);
        Attempt.run(() -> new MissingCases(lexicon, machine, this::offer).cover(examples));
        return take();
    }

    private List<Candidate> take() {
        List<Candidate> taken = List.copyOf(found);
        found.clear();
        return taken;
    }

    private static boolean takesConditions(Struct head) {
        return List.of(Keywords.LEGAL.name(), Keywords.GOAL.name(), Keywords.NEXT.name())
                .contains(head.name());
    }

    private ConditionEdits conditionsOf(WrittenRule rule) {
        return conditions.computeIfAbsent(rule.index(), unused -> new ConditionEdits(rule, lexicon, this::offer));
    }

    private void within(List<WrittenRule> suspects, Consumer<WrittenRule> generator) {
        suspects.forEach(rule -> habits.without(rule, () -> generator.accept(rule)));
    }

    /** The habits must be {@link Habits#without} the rule. */
    private Clues before(WrittenRule rule) {
        return oddities.computeIfAbsent(rule.index(), unused -> habits.oddness(habits.of(rule)));
    }

    private boolean swapsTheRoles(Edit edit) {
        List<Struct> roles = lexicon.roles();
        return edit.kind() == Edit.Kind.ADD_COPY
                && roles.size() == 2
                && !edit.rule().isFact()
                && edit.rule()
                        .term()
                        .rewrite(part -> roles.contains(part) ? roles.get(1 - roles.indexOf(part)) : part)
                        .equals(edit.result().get(0));
    }

    private void offer(Edit edit, int choices) {
        Struct result = edit.result().get(edit.result().size() - 1);
        List<WrittenRule.Leaf> leaves = WrittenRule.leaves(result);
        budget.spend(1000 + 500L * leaves.size());
        // Epilog's callers may bind a variable, so there a rule that was not safe by itself need not become so.
        if (!WrittenRule.seemsSafe(leaves)
                && (lexicon.dialect() != Dialect.EPILOG || WrittenRule.seemsSafe(habits.of(edit.rule()).leaves))) {
            return;
        }
        Traits traits = new Traits(result, leaves);
        budget.spend(Habits.cost(traits));
        if (habits.has(traits.identity)
                || traits.identity == habits.of(edit.rule()).identity
                || !listed.add(Traits.mix(
                        traits.identity,
                        edit.addsRules() ? -edit.result().size() : edit.rule().index()))) {
            return;
        }
        Clues clues = new Clues().add(edit.kind().clue(), 1).add(Clue.ONE_OF_MANY, StrictMath.log(choices));
        Clues after = habits.oddness(traits);
        if (edit.addsRules()) {
            clues.add(Clue.ODD_ADDITION, StrictMath.log1p(Math.max(0, after.score())))
                    .add(
                            Clue.ADDS_IMAGE,
                            Math.max(symmetry.suggests(traits.identity), swapsTheRoles(edit) ? ROLE_SUPPORT : 0))
                    .add(Clue.ADDS_START, WrittenRule.head(result).signature().equals(Keywords.INIT));
        } else {
            clues.add(before(edit.rule()), 1)
                    .add(after, -1)
                    .add(
                            Clue.COMPLETES_COPY,
                            edit.kind() == Edit.Kind.ADD_CONDITION
                                    && !lexicon.rulesWith(leaves).isEmpty())
                    .add(Clue.EDITS_FACT, edit.rule().isFact())
                    .add(Clue.GIVES_IMAGE, symmetry.suggests(traits.identity))
                    .add(Clue.MIRRORED, symmetry.mirrors(edit.rule()))
                    .add(Clue.ORPHANED, symmetry.orphans(edit.rule()));
        }
        boolean readsUnread = leaves.stream()
                .anyMatch(leaf -> !leaf.isHead() && lexicon.isUnread(leaf.atom().signature()));
        clues.add(Clue.READS_UNREAD, readsUnread)
                .add(Clue.RESTORES_READER, readsUnread && edit.kind() == Edit.Kind.ADD_CONDITION);
        found.add(new Candidate(edit, clues));
    }
}
