package io.kernelflux.stabilizer.internal.elimination;

import java.util.Arrays;

/** A compute thread's own memory: what group memory is to a GPU. */
final class Workspace {
  private static final ThreadLocal<Workspace> OWN = ThreadLocal.withInitial(Workspace::new);

  final LinearMap selection = new LinearMap();
  final LinearMap gram = new LinearMap();
  final Multiplier multiplier = new Multiplier();

  /** One for each layer of the {@link Backlog}. */
  final Masks[] masks = new Masks[Backlog.MAX_DEPTH];

  private Workspace() {
    Arrays.setAll(masks, layer -> new Masks());
  }

  static Workspace ofThisThread() {
    return OWN.get();
  }
}
