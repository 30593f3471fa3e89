package io.kernelflux.cuda.internal;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The pinned slots that queued transfers pass through, shared by a device's streams. Used on the
 * device thread only.
 *
 * <p>Pinning memory can wait for running kernels, so a slab of slots is pinned when the device
 * opens. That wait remains only for a transfer that finds every slot pending: it pins another slab,
 * which is then kept.
 */
final class SlotPool {
  static final int SLOT_BYTES = 32 << 10;
  static final int SLOTS_PER_SLAB = 1024;

  private final CudaContext context;
  private final Deque<PinnedBuffer> free = new ArrayDeque<>();

  SlotPool(CudaContext context) {
    this.context = context;
    pinSlab();
  }

  PinnedBuffer take() {
    if (free.isEmpty()) {
      pinSlab();
    }
    return free.pop();
  }

  void recycle(PinnedBuffer slot) {
    free.push(slot);
  }

  private void pinSlab() {
    PinnedBuffer slab = context.newPinnedBuffer(SLOTS_PER_SLAB * SLOT_BYTES);
    for (int i = 0; i < SLOTS_PER_SLAB; i++) {
      free.push(slab.slice(i * SLOT_BYTES, SLOT_BYTES));
    }
  }
}
