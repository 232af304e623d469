package gdlanalyze.analyses.lint.cause;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.edit.Clue;
import gdlanalyze.analyses.lint.edit.Clues;
import gdlanalyze.analyses.lint.edit.Edit;
import gdlanalyze.analyses.lint.edit.WrittenRule;
import gdlanalyze.analyses.lint.rules.frames.FleetingFluent;
import gdlanalyze.analyses.lint.rules.frames.SpreadingFluent;
import gdlanalyze.analyses.lint.rules.frames.VanishingFluent;
import gdlanalyze.analyses.lint.rules.play.Deadlock;
import gdlanalyze.analyses.lint.rules.play.EndlessPlay;
import gdlanalyze.analyses.lint.rules.play.GoalAmbiguous;
import gdlanalyze.analyses.lint.rules.play.GoalMissing;
import gdlanalyze.analyses.lint.rules.slips.AmbiguousCell;
import gdlanalyze.analyses.lint.rules.slips.UndefinedRelation;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import java.util.List;
import java.util.stream.Stream;

/** The edits that usually answer a finding of some kind, such as a goal rule for a missing goal. */
record Remedies(List<Finding> findings, List<WrittenRule> rules) {
    void note(Edit edit, Clues clues) {
        List<WrittenRule.Leaf> leaves = WrittenRule.leaves(edit.result().get(0));
        Struct head = leaves.get(0).atom();
        WrittenRule.Leaf last = leaves.get(leaves.size() - 1);
        if (edit.addsRules()) {
            clues.add(Clue.ADDS_WHAT_LACKS, has(lackOf(head)))
                    .add(
                            Clue.ADDS_MISSING_FRAME,
                            isFrame(leaves)
                                    && Stream.of(VanishingFluent.RULE, FleetingFluent.RULE)
                                            .flatMap(this::rulesWith)
                                            .anyMatch(rule -> rule.head().arity() == 1
                                                    && Unifier.mayOverlap(
                                                            rule.head().arg(0), head.arg(0))));
        } else if (edit.kind() == Edit.Kind.ADD_CONDITION && isFrame(leaves)) {
            clues.add(
                    Clue.NARROWS_FRAME,
                    Stream.of(SpreadingFluent.RULE, AmbiguousCell.RULE)
                            .flatMap(this::rulesWith)
                            .anyMatch(rule -> rule.index() == edit.rule().index()));
        } else if (edit.kind() == Edit.Kind.ADD_CONDITION && !last.positive()) {
            List<WrittenRule> rivals = rulesWith(GoalAmbiguous.RULE).toList();
            List<Struct> theirs = rivals.stream()
                    .filter(rule -> rule.index() != edit.rule().index())
                    .flatMap(rule -> WrittenRule.leaves(rule.term()).stream())
                    .filter(WrittenRule.Leaf::positive)
                    .map(WrittenRule.Leaf::atom)
                    .toList();
            if (rivals.stream().anyMatch(rule -> rule.index() == edit.rule().index())) {
                // It takes a condition for each role to say "nobody".
                leaves.stream()
                        .skip(WrittenRule.leaves(edit.rule().term()).size())
                        .forEach(added -> clues.add(
                                Clue.EXCLUDES_RIVAL,
                                theirs.stream().anyMatch(atom -> Unifier.mayOverlap(atom, added.atom()))));
            }
        }
    }

    private static Check lackOf(Struct head) {
        return switch (head.name()) {
            case "goal" -> GoalMissing.RULE;
            case "legal" -> Deadlock.RULE;
            case "terminal" -> EndlessPlay.RULE;
            default -> UndefinedRelation.RULE;
        };
    }

    private static boolean isFrame(List<WrittenRule.Leaf> leaves) {
        Struct head = leaves.get(0).atom();
        return head.signature().equals(Keywords.NEXT)
                && leaves.stream()
                        .anyMatch(leaf ->
                                leaf.positive() && leaf.atom().equals(Keywords.atom(Keywords.TRUE, head.arg(0))));
    }

    private boolean has(Check check) {
        return findings.stream().anyMatch(finding -> finding.check().equals(check));
    }

    /** The rules at which the findings of one lint rule stand, or to which they point. */
    private Stream<WrittenRule> rulesWith(Check check) {
        return findings.stream()
                .filter(finding -> finding.check().equals(check))
                .flatMap(finding -> Stream.concat(
                        Stream.of(finding.diagnostic().span()),
                        finding.related().stream().map(Finding.Related::span)))
                .flatMap(span -> rules.stream().filter(rule -> rule.span().contains(span)));
    }
}
