package io.kernelflux.stress;

import org.reactivestreams.Publisher;

/** Progress may be skipped, so the result is the one element that can be promised. */
public class ProgressTckTest extends DeviceVerification<int[]> {
  @Override
  public Publisher<int[]> createPublisher(long elements) {
    return device.submitWithProgress(
        (job, progress) -> elements == 0 ? () -> null : job.read(open, 0, 1));
  }

  @Override
  public Publisher<int[]> createFailedPublisher() {
    return device.submitWithProgress((job, progress) -> job.read(closed, 0, 1));
  }

  @Override
  public long maxElementsFromPublisher() {
    return 1;
  }
}
