package io.kernelflux.internal.stream;

import io.kernelflux.internal.kernel.JobShape;
import io.kernelflux.internal.meter.Meters;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.threads.Workers;
import java.util.function.BooleanSupplier;

/** Gives jobs their place on a stream. */
public final class Submitter {
  private final Streams streams;
  private final Driver driver;
  private final Workers workers;
  private final Meters meters;
  private final JobTimes times = new JobTimes();

  public Submitter(Streams streams, Driver driver, Workers workers, Meters meters) {
    this.streams = streams;
    this.driver = driver;
    this.workers = workers;
    this.meters = meters;
  }

  /**
   * Joins a stream.
   *
   * @param followed the stream that has unfinished work on the job's buffers, or a negative number
   *     if none has, and the least loaded will do
   * @param isLong whether other jobs should avoid the stream meanwhile
   * @param stopping whether the subscriber has cancelled or the device is closing
   */
  public Submission join(
      int followed, JobShape shape, boolean isLong, Binder binder, BooleanSupplier stopping) {
    ManagedStream stream = followed < 0 ? streams.leastLoaded() : streams.get(followed);
    Submission submission =
        new Submission(stream, times.of(shape), isLong, driver, workers, meters, binder, stopping);
    if (followed >= 0) {
      submission.noteUnfinishedWork();
    }
    return submission;
  }
}
