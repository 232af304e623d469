/**
 * Methods that visit concrete states: explicit-state model checking in {@code ExhaustiveSearch}, guided random simulation in
 * {@code GuidedSimulation}, and plain playouts in {@code Simulator}.
 */
package gdlanalyze.analyses.check.explicit;
