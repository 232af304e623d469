package gdlanalyze.datalog.gdl.epilog;

import gdlanalyze.datalog.gdl.Calculation;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.Optional;
import java.util.Set;

/** The names that Stanford's interpreter answers itself when they have arguments, whatever the game says about them. */
public final class Builtins {
    private static final Set<String> LOGICAL = words("not and or same distinct mutex exists countofall evaluate");
    private static final Set<String> UNSUPPORTED = words("""
            true member map setofall matches submatches hastype symbolize newsymbolize readstring stringify readstringall
            stringifyall stringappend stringmin stringjoin timestamp maketimestamp getyear getmonth getdate gethour getminute
            getsecond first last rest sort append reverse revappend length listify delistify maximum minimum range midrange
            sum median mean variance stddev acos acosh asin asinh atan atan2 atanh cbrt clz32 cos cosh exp expm1 f16round
            fround hypot imul log log10 log1p log2 random sin sinh tan tanh constructor""");
    // The interpreter files rules as properties of a JavaScript array, which has these already.
    private static final Set<String> ARRAY_MEMBERS = words("""
            at concat constructor copyWithin entries every fill filter find findIndex findLast findLastIndex flat flatMap
            forEach includes indexOf join keys lastIndexOf length pop push reduce reduceRight reverse shift slice some sort
            splice toReversed toSorted toSpliced toString unshift valueOf values with
            hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString""");

    private Builtins() {}

    /** Whether a condition is a call of a built-in, supported here or not. */
    public static boolean isBuiltin(Expression condition) {
        return isBuiltin(condition.name(), condition.arity());
    }

    public static boolean isBuiltin(String name, int arity) {
        return arity == 0
                ? name.equals("true") || name.equals("false")
                : LOGICAL.contains(name)
                        || UNSUPPORTED.contains(name)
                        || Calculation.withId(name).isPresent();
    }

    /** Whether a call of a built-in is one that the translation and the interpreter both know. */
    public static boolean isSupported(Expression call) {
        int arity = call.arity();
        return arity == 0
                || switch (call.name()) {
                    case "and", "or", "mutex" -> true;
                    case "not" -> arity == 1;
                    case "same", "distinct", "exists", "evaluate" -> arity == 2;
                    case "countofall" -> arity == 3;
                    default ->
                        Calculation.withId(call.name())
                                .filter(one -> takes(one, one.isTest() ? arity : arity - 1))
                                .isPresent();
                };
    }

    public static boolean takes(Calculation calculation, int operands) {
        return operands == calculation.operands() || (operands > 2 && calculation.folds());
    }

    /** The function that a term applies inside {@code evaluate}. Comparisons are plain terms there. */
    public static Optional<Calculation> function(Term term) {
        return term instanceof Struct struct && struct.arity() > 0
                ? Calculation.withId(struct.name()).filter(one -> !one.isTest())
                : Optional.empty();
    }

    /** Whether {@code evaluate} would do something with this term that is not supported. */
    public static boolean isUnsupportedFunction(Expression term) {
        String name = term.name();
        return term.arity() > 0
                && (name.equals("if")
                        || name.equals("choose")
                        || (name.equals("countofall") && term.arity() != 2)
                        || (UNSUPPORTED.contains(name) && !name.equals("true") && !name.equals("member"))
                        || function(term.term())
                                .filter(one -> !takes(one, term.arity()))
                                .isPresent());
    }

    /** Whether a relation or action that is spelled like this can crash the interpreter. */
    public static boolean isArrayMember(String spelled) {
        return ARRAY_MEMBERS.contains(spelled);
    }

    private static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
