package io.kernelflux.stress;

import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Replay;
import io.kernelflux.internal.spi.Stream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes commands on, except for the launches during a capture. */
final class CapturingStream implements Stream {
  private final Stream real;
  private final List<Graph> graphs;
  private @Nullable Graph capturing;

  CapturingStream(Stream real, List<Graph> graphs) {
    this.real = real;
    this.graphs = graphs;
  }

  @Override
  public Replay capture(Consumer<Stream> launches) {
    Graph graph = new Graph();
    capturing = graph;
    launches.accept(this);
    capturing = null;
    graphs.add(graph);
    return graph;
  }

  @Override
  public void launch(Program.Binding binding, int iteration) {
    if (capturing == null) {
      real.launch(binding, iteration);
    } else {
      capturing.add(binding, iteration);
    }
  }

  @Override
  public void iterate(List<Program.Binding> phases, Memory control, int first, int count) {
    real.iterate(phases, control, first, count);
  }

  @Override
  public void fill(Memory target, long offset, long length, long bits) {
    real.fill(target, offset, length, bits);
  }

  @Override
  public void copy(Memory source, long offset, Memory target, long targetOffset, long length) {
    real.copy(source, offset, target, targetOffset, length);
  }

  @Override
  public void write(Memory target, long offset, HostRange source) {
    real.write(target, offset, source);
  }

  @Override
  public void read(Memory source, long offset, HostRange target) {
    real.read(source, offset, target);
  }

  @Override
  public Fence fence() {
    return real.fence();
  }
}
