package io.kernelflux.dec;

/** How a {@link Simulation} steps through time. All are explicit Runge-Kutta methods. */
public enum Integrator {
  /** First order, with one evaluation of the rates in a step. */
  EULER,
  /** The classical method of fourth order, with four. */
  RK4,
  /** The Bogacki-Shampine pair of orders 3 and 2, with three. It chooses its own steps. */
  ADAPTIVE
}
