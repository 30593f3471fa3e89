package io.kernelflux.stress;

import org.reactivestreams.Publisher;

public class SubmitTckTest extends DeviceVerification<int[]> {
  @Override
  public Publisher<int[]> createPublisher(long elements) {
    return device.submit(job -> elements == 0 ? () -> null : job.read(open, 0, 1));
  }

  @Override
  public Publisher<int[]> createFailedPublisher() {
    return device.submit(job -> job.read(closed, 0, 1));
  }

  @Override
  public long maxElementsFromPublisher() {
    return 1;
  }
}
