package io.kernelflux.dec;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.dec.internal.run.Reordering;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A second copy of a {@link DeviceField} of a badly ordered mesh, in the order in which kernels
 * compute. The field's own buffer is always up to date and in the user's order, so users' kernels
 * need not know of this one. The buffer's version tells whether any has written to it.
 *
 * <p>Add its steps only to a job in an exclusive section, where no write can come between recording
 * the job and running it.
 */
final class Mirror {
  private final FieldType type;
  private final DeviceBuffer<?> original;
  private final DeviceBuffer<?> copy;
  private volatile long copiedVersion = -1;

  Mirror(FieldType type, DeviceBuffer<?> original, DeviceBuffer<?> copy) {
    this.type = type;
    this.original = original;
    this.copy = copy;
  }

  DeviceBuffer<?> buffer() {
    return copy;
  }

  /** Copies from the field's buffer, unless nothing has written to that since the last copy. */
  void refresh(Job job, Reordering reordering) {
    if (original.version() != copiedVersion) {
      // Unlike a kernel, a fill clears the mark of a fault in an earlier job.
      job.fill(copy, 0, copy.length(), 0);
      job.launch(reordering.inward(type, original, copy));
      noteCopy(job);
    }
  }

  /** Copies to the field's buffer. */
  void publish(Job job, Reordering reordering) {
    job.launch(reordering.outward(type, copy, original));
    noteCopy(job);
  }

  private void noteCopy(Job job) {
    AtomicLong version = new AtomicLong();
    job.inTurn(() -> version.set(original.version()));
    job.check(() -> copiedVersion = version.get()); // Not after a fault or a cancel.
  }
}
