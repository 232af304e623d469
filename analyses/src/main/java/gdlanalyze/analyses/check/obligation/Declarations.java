package gdlanalyze.analyses.check.obligation;

import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;

/** Says whether {@code base} and {@code input} list a fluent or a move. What a game does not declare lists everything. */
public record Declarations(RuleMachine machine) {
    /** Whether a declaration, if there is one, is the same in every state. If not, it has no meaning. */
    public boolean isMeaningful(Signature keyword) {
        return !machine.game().isDynamic(keyword);
    }

    public boolean listsFluent(Struct fluent) {
        return lists(Keywords.atom(Keywords.BASE, fluent));
    }

    public boolean listsMove(int role, Struct move) {
        return lists(Keywords.atom(Keywords.INPUT, machine.game().roles().get(role), move));
    }

    private boolean lists(Struct atom) {
        return !machine.game().defines(atom.signature())
                || !isMeaningful(atom.signature())
                || machine.holdsAlways(atom);
    }
}
