package io.kernelflux.internal.loop;

import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.stream.Submission;
import java.util.List;

/** {@code ATOMIC_BARRIER} on the JVM device, which joins the phases without compiling more. */
record JvmBarrier(Submission submission, List<Program.Binding> phases, Memory control)
    implements Iterations {
  @Override
  public void enqueue(int first, int count) {
    submission.iterate(phases, control, first, count);
  }
}
