package io.kernelflux.internal.compiler.jvm;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;

/** What a rendered kernel extends. An instance keeps its arrays, and serves one thread. */
@SuppressWarnings("NullAway.Init") // The device sets each field before a run.
public abstract class CompiledKernel {
  public int iteration;
  public int groups;

  /** For an index kernel with axes: the index at which x is 0, and the y and z of this run. */
  public int rowStart;

  public int y;
  public int z;

  /** The slot of the {@link Slab} that this run holds, if the kernel uses one. */
  public int slot;

  /** Whether the kernel has said {@code STOP}. */
  public boolean stopped;

  /** Once it is set, a checked kernel's loops end with a {@link CancellationException}. */
  public AtomicBoolean interrupted;

  /** Runs the indices, or the groups, from {@code from} up to {@code to}. */
  public abstract void run(Object[] arguments, int from, int to);

  protected final void stop() {
    stopped = true;
  }

  protected final void poll() {
    if (interrupted.get()) {
      throw new CancellationException();
    }
  }
}
