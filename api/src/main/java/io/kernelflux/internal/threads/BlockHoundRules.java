package io.kernelflux.internal.threads;

import reactor.blockhound.BlockHound;
import reactor.blockhound.integration.BlockHoundIntegration;

/** Tells BlockHound, where an application uses it, of the two waits that hold up no work. */
public final class BlockHoundRules implements BlockHoundIntegration {
  @Override
  public void applyTo(BlockHound.Builder builder) {
    builder.allowBlockingCallsInside(DeviceThread.class.getName(), "idle");
    // Kernel files are read as classes are: once, from the class path, by a static initializer.
    builder.allowBlockingCallsInside("io.kernelflux.internal.spi.Resources", "read");
  }
}
