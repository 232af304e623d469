package gdlanalyze.datalog.join;

/** One stage of a compiled rule body. It calls the next stage for each way in which it holds. */
@FunctionalInterface
public interface Step {
    /** Runs with the variables so far in {@code registers}. True means that enough was found: stop the search. */
    boolean run(int[] registers);
}
