package io.kernelflux.internal.stream;

import io.kernelflux.DeviceInfo;
import io.kernelflux.internal.kernel.JobShape;
import io.kernelflux.internal.meter.Meters;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.internal.stream.Backlog.Estimate;
import io.kernelflux.internal.threads.DeviceThread;
import io.kernelflux.internal.threads.Workers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** All of a device's streams: jobs join them, and the device's thread watches them. */
public final class Streams implements DeviceThread.Watched {
  private static final int MAX_ESTIMATES = 4096;

  final Driver driver;
  final Workers workers;
  final Meters meters;

  /** How many have joined a stream and not left it. */
  int jobs;

  /** By the hash of each shape of job, least recently used first. */
  private final Map<Long, Estimate> estimates = new LinkedHashMap<>(16, 0.75f, true);

  private final List<ManagedStream> streams;
  private final boolean polled;
  private boolean moved;

  public Streams(Driver driver, Workers workers, Meters meters, Runnable onFence) {
    this.driver = driver;
    this.workers = workers;
    this.meters = meters;
    boolean mustPoll = !driver.signalFencesTo(onFence);
    List<Stream> own = driver.streams();
    boolean isNative = driver.info().type() != DeviceInfo.Type.JVM;
    this.polled = mustPoll;
    this.streams =
        IntStream.range(0, own.size())
            .mapToObj(
                i -> new ManagedStream(i, own.get(i), mustPoll, isNative ? new FaultLog() : null))
            .toList();
  }

  /** Whether any work is running, or has finished since the last call. */
  public boolean haveWorked() {
    boolean worked = moved || jobs > 0;
    moved = false;
    return worked;
  }

  /** The memory of the streams' logs of faults, for the device to free when it closes. */
  public List<Memory> logMemory() {
    return logs().stream().map(FaultLog::memory).filter(Objects::nonNull).toList();
  }

  List<FaultLog> logs() {
    return streams.stream().map(stream -> stream.faults).filter(Objects::nonNull).toList();
  }

  /**
   * Gives a job its place on a stream.
   *
   * @param followed the stream that has unfinished work on the job's buffers, or a negative number
   *     if none has, and the least loaded will do
   * @param memoryOf turns a buffer or a constant into its memory, and leaves a number as it is
   * @param stopping whether the subscriber has cancelled or the device is closing
   */
  public Submission join(
      int followed,
      JobShape shape,
      boolean hasLoop,
      Programs programs,
      UnaryOperator<Object> memoryOf,
      BooleanSupplier stopping) {
    ManagedStream stream = followed < 0 ? leastLoaded() : streams.get(followed);
    Binder binder = new Binder(programs, memoryOf, stream.faults);
    Estimate estimate = estimates.computeIfAbsent(shape.hash(), unknown -> new Estimate());
    if (estimates.size() > MAX_ESTIMATES) {
      estimates.remove(estimates.keySet().iterator().next());
    }
    return new Submission(this, stream, followed >= 0, estimate, hasLoop, binder, stopping);
  }

  private ManagedStream leastLoaded() {
    ManagedStream best = streams.get(0);
    for (ManagedStream stream : streams) {
      if (stream.load < best.load) {
        best = stream;
      }
    }
    return best;
  }

  @Override
  public int jobs() {
    return jobs;
  }

  @Override
  public boolean fillsHost() {
    return driver.fillsHost();
  }

  @Override
  public boolean advance() {
    boolean advanced = false;
    for (ManagedStream stream : streams) {
      advanced |= stream.advance();
    }
    moved |= advanced;
    return advanced;
  }

  @Override
  public boolean needsPolling() {
    if (polled) {
      for (ManagedStream stream : streams) {
        if (stream.needsPolling()) {
          return true;
        }
      }
    }
    return false;
  }
}
