package io.kernelflux.internal.runtime;

import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.internal.threads.DeviceThread;
import java.util.List;
import java.util.stream.IntStream;

/** All of a device's lanes, as its thread watches them. */
final class Lanes implements DeviceThread.Watched {
  private final List<Lane> lanes;
  private final boolean polled;

  Lanes(Driver driver, Runnable onFence) {
    boolean mustPoll = !driver.signalFencesTo(onFence);
    List<Stream> streams = driver.streams();
    this.polled = mustPoll;
    this.lanes =
        IntStream.range(0, streams.size())
            .mapToObj(i -> new Lane(i, streams.get(i), mustPoll))
            .toList();
  }

  /** Whether one job is running, and it has no loop. On other threads, only a hint. */
  boolean haveOneShortJob() {
    return load() == 1;
  }

  int load() {
    int load = 0;
    for (Lane lane : lanes) {
      load += lane.load();
    }
    return load;
  }

  Lane leastLoaded() {
    Lane best = lanes.get(0);
    for (Lane lane : lanes) {
      if (lane.load() < best.load()) {
        best = lane;
      }
    }
    return best;
  }

  @Override
  public boolean advance() {
    boolean advanced = false;
    for (Lane lane : lanes) {
      advanced |= lane.advance();
    }
    return advanced;
  }

  @Override
  public boolean needsPolling() {
    if (!polled) {
      return false;
    }
    for (Lane lane : lanes) {
      if (lane.needsPolling()) {
        return true;
      }
    }
    return false;
  }
}
