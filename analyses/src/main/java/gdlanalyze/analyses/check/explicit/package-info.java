/**
 * Methods that visit concrete states: explicit-state model checking in {@code ExhaustiveSearch}, guided random simulation in
 * {@code GuidedSimulation}, heuristic search in {@code Planner}, and plain playouts in {@code Simulator}.
 */
package gdlanalyze.analyses.check.explicit;
