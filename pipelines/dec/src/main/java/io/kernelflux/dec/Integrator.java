package io.kernelflux.dec;

/** How a {@link Simulation} steps through time. */
public enum Integrator {
  /** First order, with one evaluation of the rates in a step. */
  EULER,
  /** The classical method of fourth order, with four. */
  RK4,
  /** The Bogacki-Shampine pair of orders 3 and 2, with three. It chooses its own steps. */
  ADAPTIVE,
  /**
   * Second order, for waves: their energy stays within bounds for ever. The fields must fall into
   * two groups, each with rates that read only the other group.
   */
  LEAPFROG,
  /**
   * Second order, for diffusion and other stiff problems. The terms that are linear in the changing
   * fields, with constant coefficients, are implicit and set no limit to the step. The others are
   * explicit. It damps what a step cannot resolve.
   */
  IMPLICIT
}
