package gdlanalyze.analyses.machine;

import gdlanalyze.datalog.lang.Struct;
import java.util.List;

/** A state and what follows from it. {@code legal} and {@code goals} have one list for each role. */
public record Position(List<Struct> fluents, boolean terminal, List<List<Struct>> legal, List<List<Struct>> goals) {}
