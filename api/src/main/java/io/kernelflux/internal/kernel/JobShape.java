package io.kernelflux.internal.kernel;

/**
 * A hash of what a job's running time mostly depends on: its kernels, and the orders of magnitude
 * of its sizes and integer arguments. Jobs of one shape are expected to take about equally long.
 */
public final class JobShape {
  private long hash;

  public JobShape() {}

  /** The shape of a launch, without its arguments. */
  JobShape(KernelDefinition kernel, int groups) {
    mix(kernel.plainCode().body().hashCode());
    addSize(groups);
  }

  public long hash() {
    return hash;
  }

  public void add(LaunchDefinition launch) {
    mix(launch.shape());
  }

  public void add(RecordingDefinition recording) {
    mix(recording.shape.hash);
  }

  public void addSize(long size) {
    mix(Long.numberOfLeadingZeros(size) + 1);
  }

  void addScalar(Object argument) {
    if (argument instanceof Integer || argument instanceof Long) {
      addSize(((Number) argument).longValue());
    }
  }

  private void mix(long value) {
    hash = Long.rotateLeft((hash + value) * 0x9e37_79b9_7f4a_7c15L, 29);
  }
}
