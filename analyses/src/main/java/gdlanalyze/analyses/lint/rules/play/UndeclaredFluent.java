package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.Struct;

/** A fluent can be true that {@code base} does not list. */
public final class UndeclaredFluent extends Witnessed {

    public static final Check RULE = new Check("undeclared-fluent", Check.Group.BROKEN_PLAY);

    public UndeclaredFluent() {
        super(Target.UNDECLARED_FLUENT, RULE);
    }

    @Override
    Finding describe(WitnessValidator.Witness witness, Places places, RuleSheet sheet) {
        Struct fluent = witness.evidence().terms().get(0);
        return Finding.of(RULE.error(
                        places.ruleSetting(fluent, witness),
                        sheet.spell(fluent) + " is true " + Places.when(witness) + ", but 'base' does not list it"
                                + more(witness)))
                .also(places.firstRule(Keywords.atom(Keywords.BASE, fluent)), "this is the nearest declaration");
    }
}
