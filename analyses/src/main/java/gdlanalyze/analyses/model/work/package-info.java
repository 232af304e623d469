/**
 * Threads and memoisation. {@code Workers} runs tasks in parallel and merges their results in a fixed order.
 */
package gdlanalyze.analyses.model.work;
