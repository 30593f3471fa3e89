package io.kernelflux.internal.jvm;

import io.kernelflux.internal.spi.LoopControl;
import org.jspecify.annotations.Nullable;

/** A launch's groups or indices, in equal parts that different threads may run at once. */
final class Split {
  /** What runs a range of a launch's groups or indices. */
  interface Body {
    void run(int from, int to, int iteration);
  }

  final int parts;
  private final long size;
  private final int @Nullable [] control;
  private final Body body;

  /** Only a loop's phase has a control buffer. */
  Split(int parts, long size, int @Nullable [] control, Body body) {
    this.parts = parts;
    this.size = size;
    this.control = control;
    this.body = body;
  }

  /** Runs a part, unless it belongs to an iteration after its loop's last. */
  void run(int part, int offset) {
    int iteration = control == null ? 0 : control[LoopControl.ITERATION_BASE] + offset;
    if (control == null || !LoopControl.skips(control, iteration)) {
      body.run((int) (part * size / parts), (int) ((part + 1) * size / parts), iteration);
    }
  }
}
