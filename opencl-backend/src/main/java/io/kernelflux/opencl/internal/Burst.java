package io.kernelflux.opencl.internal;

import io.kernelflux.DeviceException;
import java.util.ArrayList;
import java.util.List;
import org.jocl.cl_command_queue;
import org.jspecify.annotations.Nullable;

/**
 * Launches that are held back until a queue's next other command, and then enqueued with nothing
 * between them. A CPU driver's threads fall asleep in any gap, and waking them costs more than a
 * small kernel does.
 */
final class Burst {
  private static final int MAX_LAUNCHES = 256;

  /** A gate costs as much as a few launches. */
  private static final int FEWEST_BEHIND_GATE = 16;

  private final cl_command_queue queue;
  private final @Nullable Gate gate;
  private final List<OpenClProgram.Launch> launches = new ArrayList<>();
  private @Nullable DeviceException refusal;

  Burst(cl_command_queue queue, @Nullable Gate gate) {
    this.queue = queue;
    this.gate = gate;
  }

  void add(OpenClProgram.Launch launch, Commands commands) {
    launches.add(launch);
    if (launches.size() == MAX_LAUNCHES) {
      send(commands);
    }
  }

  /** Never throws, since the caller may be another job. What follows a refusal is skipped. */
  void send(Commands commands) {
    try {
      if (gate != null && launches.size() >= FEWEST_BEHIND_GATE) {
        gate.holdBack(queue, () -> enqueue(commands));
      } else {
        enqueue(commands);
      }
    } catch (DeviceException refused) {
      refusal = refusal == null ? refused : refusal;
    } finally {
      launches.clear();
    }
  }

  /** The failure, if any, that the fence after these launches must report. */
  @Nullable DeviceException takeRefusal() {
    DeviceException taken = refusal;
    refusal = null;
    return taken;
  }

  private void enqueue(Commands commands) {
    for (int i = 0; i < launches.size() && refusal == null; i++) {
      launches.get(i).enqueue(queue, 0, commands);
    }
  }
}
