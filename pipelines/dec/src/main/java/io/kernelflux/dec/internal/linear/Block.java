package io.kernelflux.dec.internal.linear;

import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Value.Form;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One field's share of a linear system.
 *
 * @param unknown the field's leaf
 * @param linear its equation: a form on the same simplices that is linear in all blocks' unknowns
 * @param fixed not 0 where the field is held and its equation left out
 * @param inflows what enters a primal 0-form through facets, as far as it is linear in the unknowns
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares blocks.
public record Block(Form unknown, Form linear, double @Nullable [] fixed, List<Inflow> inflows) {
  /**
   * A flux, which is a primal 0-form.
   *
   * @param areas each vertex's share of the facets that it goes through
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Inflow(double[] areas, @Nullable Node linear) {}

  public Block(Form unknown, Form linear, double @Nullable [] fixed) {
    this(unknown, linear, fixed, List.of());
  }
}
