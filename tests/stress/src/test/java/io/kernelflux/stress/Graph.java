package io.kernelflux.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Replay;
import io.kernelflux.internal.spi.Stream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Captured launches, and a count of what was done with them. */
final class Graph implements Replay {
  final AtomicInteger replays = new AtomicInteger();
  final AtomicInteger releases = new AtomicInteger();
  private final List<Consumer<Stream>> launches = new ArrayList<>();

  void add(Program.Binding binding, int iteration) {
    launches.add(stream -> stream.launch(binding, iteration));
  }

  @Override
  public void enqueueOn(Stream stream) {
    assertThat(releases).as("releases of a graph that is being replayed").hasValue(0);
    replays.incrementAndGet();
    launches.forEach(launch -> launch.accept(stream));
  }

  @Override
  public void release() {
    releases.incrementAndGet();
  }
}
