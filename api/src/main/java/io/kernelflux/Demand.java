package io.kernelflux;

/**
 * What one job is estimated to ask of a device, by which {@link Devices#openFor} chooses one.
 *
 * @param coreSeconds its time on the JVM device, with one core
 * @param gpuSeconds its time on a GPU that has started, transfers included
 * @param bytes the memory that it takes
 * @param largestBuffer the bytes of its largest buffer
 * @param strategy the strategy that its loops ask for
 * @param needsDouble whether its kernels may use {@code double}
 */
public record Demand(
    double coreSeconds,
    double gpuSeconds,
    long bytes,
    long largestBuffer,
    LoopStrategy strategy,
    boolean needsDouble) {

  /** A device that is opened before its work is known may get much work, of any kind. */
  public static final Demand UNKNOWN = of(Double.POSITIVE_INFINITY, 0).needingDouble();

  /** An estimate for a launch with no wait, from a stand-alone JCuda probe. */
  private static final double GPU_SECONDS_PER_LAUNCH = 7e-6;

  /** A guess at pageable memory over PCIe. */
  private static final double GPU_TRANSFER_BYTES_PER_SECOND = 10e9;

  /** A cautious guess, for kernels that have no figure from a GPU. */
  private static final double CORES_TO_A_GPU = 50;

  public static Demand of(double coreSeconds, double gpuSeconds) {
    return new Demand(coreSeconds, gpuSeconds, 0, 0, LoopStrategy.AUTO, false);
  }

  /** For parallel work that has no figure from a GPU. */
  public static Demand ofLaunches(double coreSeconds, double launches) {
    return of(coreSeconds, coreSeconds / CORES_TO_A_GPU + launches * GPU_SECONDS_PER_LAUNCH);
  }

  /** Adds the time to move so many bytes to or from a GPU. */
  public Demand transferring(double moved) {
    double slower = gpuSeconds + moved / GPU_TRANSFER_BYTES_PER_SECOND;
    return new Demand(coreSeconds, slower, bytes, largestBuffer, strategy, needsDouble);
  }

  public Demand taking(long total, long largest) {
    return new Demand(coreSeconds, gpuSeconds, total, largest, strategy, needsDouble);
  }

  public Demand drivenBy(LoopStrategy asked) {
    return new Demand(coreSeconds, gpuSeconds, bytes, largestBuffer, asked, needsDouble);
  }

  public Demand needingDouble() {
    return new Demand(coreSeconds, gpuSeconds, bytes, largestBuffer, strategy, true);
  }

  /** This job, and then another on the same device. */
  public Demand then(Demand next) {
    return new Demand(
        coreSeconds + next.coreSeconds,
        gpuSeconds + next.gpuSeconds,
        Math.max(bytes, next.bytes),
        Math.max(largestBuffer, next.largestBuffer),
        strategy == LoopStrategy.AUTO ? next.strategy : strategy,
        needsDouble || next.needsDouble);
  }
}
