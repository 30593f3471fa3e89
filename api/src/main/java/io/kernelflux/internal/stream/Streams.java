package io.kernelflux.internal.stream;

import io.kernelflux.DeviceInfo;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.internal.threads.DeviceThread;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** All of a device's streams, as its thread watches them. */
public final class Streams implements DeviceThread.Watched {
  private final List<ManagedStream> streams;
  private final boolean polled;
  private boolean moved;

  public Streams(Driver driver, Runnable onFence) {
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
    boolean worked = moved || load() > 0;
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

  ManagedStream get(int number) {
    return streams.get(number);
  }

  ManagedStream leastLoaded() {
    ManagedStream best = streams.get(0);
    for (ManagedStream stream : streams) {
      if (stream.load < best.load) {
        best = stream;
      }
    }
    return best;
  }

  @Override
  public int load() {
    int load = 0;
    for (ManagedStream stream : streams) {
      load += stream.load;
    }
    return load;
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
