package io.kernelflux.stabilizer.internal.elimination;

import java.util.Arrays;

/** A compute thread's own memory: what group memory is to a GPU. */
final class Workspace {
  private static final ThreadLocal<Workspace> OWN = ThreadLocal.withInitial(Workspace::new);

  final Selection selection = new Selection();
  final Multiplier multiplier = new Multiplier();

  /** One for each layer of the {@link Backlog}. */
  final Masks[] masks = new Masks[Backlog.MAX_DEPTH];

  /** For each layer, room for the masks of this panel's pivot rows. */
  final long[][] pivotMasks = new long[Backlog.MAX_DEPTH][Masks.length(Layout.PANEL)];

  private Workspace() {
    Arrays.setAll(masks, layer -> new Masks());
  }

  static Workspace ofThisThread() {
    return OWN.get();
  }

  void unloadMasks() {
    for (Masks layer : masks) {
      layer.unload();
    }
  }
}
