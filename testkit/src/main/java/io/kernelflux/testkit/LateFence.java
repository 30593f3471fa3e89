package io.kernelflux.testkit;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.spi.Fence;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A fence that stands behind held work, and so gets its place in the real stream later. */
final class LateFence implements Fence {
  private record Placed(Fence real, @Nullable DeviceException fault) {}

  private final CompletableFuture<Placed> placed = new CompletableFuture<>();

  void place(Fence real, @Nullable DeviceException fault) {
    placed.complete(new Placed(real, fault));
  }

  @Override
  public boolean poll() {
    if (!placed.isDone() || !placed.join().real().poll()) {
      return false;
    }
    DeviceException fault = placed.join().fault();
    if (fault != null) {
      throw fault;
    }
    return true;
  }

  @Override
  public void await() {
    placed.join().real().await();
  }
}
