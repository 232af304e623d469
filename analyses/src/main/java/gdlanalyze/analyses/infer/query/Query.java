package gdlanalyze.analyses.infer.query;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.gdl.validate.Goal;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;

/**
 * A question about the state after a play.
 *
 * @param jointMove the moves made in that state, for questions about {@code does} and {@code next}; may be empty
 * @param whyNot whether to explain a goal that has no answer
 */
public record Query(Goal goal, Play after, List<Struct> jointMove, boolean whyNot) {}
