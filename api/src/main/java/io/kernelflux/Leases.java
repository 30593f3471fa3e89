package io.kernelflux;

import io.kernelflux.internal.lease.Leasing;
import reactor.util.context.ContextView;

/** Changes how operations wait for their buffers. */
public final class Leases {
  private Leases() {}

  /**
   * Makes the operations above it fail with a {@link LeaseException} that names the holder, instead
   * of waiting for a lease.
   *
   * <pre>{@code
   * buffer.read().contextWrite(Leases.failFast())
   * }</pre>
   */
  public static ContextView failFast() {
    return Leasing.FAIL_FAST;
  }
}
