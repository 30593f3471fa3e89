package io.kernelflux.dec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What {@link Dec#solve} found.
 *
 * @param method such as {@code conjugate gradients with multigrid}
 * @param residual the true residual, relative to the right-hand side, to three digits
 * @param inflows for a primal 0-form that diffuses, all that enters through each region that has a
 *     condition, by the region's name. Where values are fixed, it is what holds them there
 */
public record Solution(
    Field field, String method, int iterations, double residual, Map<String, Double> inflows) {

  /**
   * How far a solve has come.
   *
   * @param fraction how many of the tolerance's digits the residual has reached, from 0 to 1
   */
  public record Progress(int iterations, double residual, double fraction) {}

  public Solution {
    inflows = Collections.unmodifiableMap(new LinkedHashMap<>(inflows));
  }

  /**
   * All that enters through the region of this name. What leaves is negative.
   *
   * @throws IllegalArgumentException unless {@link #inflows} has it
   */
  public double inflow(String region) {
    Double inflow = inflows.get(region);
    if (inflow == null) {
      throw new IllegalArgumentException(
          "The inflow is known for %s, but not for %s.".formatted(inflows.keySet(), region));
    }
    return inflow;
  }
}
