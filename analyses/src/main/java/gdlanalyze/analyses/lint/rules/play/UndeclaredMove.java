package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.Struct;

/** A move can be legal that {@code input} does not list. */
public final class UndeclaredMove extends Witnessed {

    public static final Check RULE = new Check("undeclared-move", Check.Group.BROKEN_PLAY);

    public UndeclaredMove() {
        super(Target.UNDECLARED_MOVE, RULE);
    }

    @Override
    Finding describe(WitnessValidator.Witness witness, Places places, RuleSheet sheet) {
        Struct role = places.role(witness);
        Struct move = witness.evidence().terms().get(0);
        String keyword = sheet.dialect() == Dialect.EPILOG ? "action" : "input";
        return Finding.of(RULE.error(
                        places.ruleDeriving(Keywords.atom(Keywords.LEGAL, role, move), witness),
                        sheet.spell(move) + " is legal for " + sheet.spell(role) + " " + Places.when(witness)
                                + ", but '" + keyword + "' does not list it" + more(witness)))
                .also(places.firstRule(Keywords.atom(Keywords.INPUT, role, move)), "this is the nearest declaration");
    }
}
