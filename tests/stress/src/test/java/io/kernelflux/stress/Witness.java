package io.kernelflux.stress;

import io.kernelflux.DeviceException;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A kernel that counts its launches on the host, and may fail. So the model learns how far an
 * operation came even if nobody stayed to hear of it.
 */
final class Witness {
  static final String FAULT = "A planned fault.";

  private final Map<Integer, Attempt> attempts = new ConcurrentHashMap<>();
  private final AtomicInteger tickets = new AtomicInteger();
  private final Kernel kernel =
      Kernel.of("KERNEL void witness(int ticket) {}")
          .withJavaTwin(group -> testify(attempts.get(group.scalar("ticket").intValue())));

  Launch of(Attempt attempt) {
    int ticket = tickets.incrementAndGet();
    attempts.put(ticket, attempt);
    return kernel.groups(1).with(ticket);
  }

  private static void testify(Attempt attempt) {
    attempt.witnessed.incrementAndGet();
    if (attempt.faulty) {
      throw new DeviceException(FAULT);
    }
  }
}
