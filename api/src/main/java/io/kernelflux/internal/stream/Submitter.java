package io.kernelflux.internal.stream;

import io.kernelflux.internal.kernel.JobShape;
import io.kernelflux.internal.meter.Meters;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.threads.Workers;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** Gives jobs their place on a stream. */
public final class Submitter {
  private final Streams streams;
  private final Programs programs;
  private final Driver driver;
  private final Workers workers;
  private final Meters meters;
  private final JobTimes times = new JobTimes();

  public Submitter(
      Streams streams, Programs programs, Driver driver, Workers workers, Meters meters) {
    this.streams = streams;
    this.programs = programs;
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
   * @param memoryOf turns a buffer or a constant into its memory, and leaves a number as it is
   * @param stopping whether the subscriber has cancelled or the device is closing
   */
  public Submission join(
      int followed,
      JobShape shape,
      boolean isLong,
      UnaryOperator<Object> memoryOf,
      BooleanSupplier stopping) {
    ManagedStream stream = followed < 0 ? streams.leastLoaded() : streams.get(followed);
    Binder binder = new Binder(programs, memoryOf, stream.faults);
    Submission submission =
        new Submission(stream, times.of(shape), isLong, driver, workers, meters, binder, stopping);
    if (followed >= 0) {
      submission.noteUnfinishedWork();
    }
    return submission;
  }
}
