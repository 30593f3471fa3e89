package io.kernelflux.cuda.internal;

import io.kernelflux.internal.spi.HostRange;
import java.util.ArrayList;
import java.util.List;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;

/** The queued transfers between two fences of a stream, and the slots that they hold. */
final class Batch {
  private final SlotPool pool;
  private final List<PinnedBuffer> slots = new ArrayList<>();
  private final List<Runnable> deliveries = new ArrayList<>();

  Batch(SlotPool pool) {
    this.pool = pool;
  }

  void write(HostRange source, CUdeviceptr target, CUstream stream) {
    takeSlot().upload(source, target, stream);
  }

  void read(CUdeviceptr source, HostRange target, CUstream stream) {
    PinnedBuffer slot = takeSlot();
    slot.download(source, target.bytes(), stream);
    deliveries.add(() -> slot.deliver(target));
  }

  /** Fills the targets of the reads, which the device must have finished. */
  void deliver() {
    deliveries.forEach(Runnable::run);
  }

  void release() {
    slots.forEach(pool::recycle);
  }

  private PinnedBuffer takeSlot() {
    PinnedBuffer slot = pool.take();
    slots.add(slot);
    return slot;
  }
}
