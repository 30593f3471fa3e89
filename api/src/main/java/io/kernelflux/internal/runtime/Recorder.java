package io.kernelflux.internal.runtime;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.kernel.LoopDefinition;
import io.kernelflux.internal.kernel.Parameter;
import io.kernelflux.internal.runtime.Footprint.Access;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks a job's steps and writes them down, on the subscriber's thread. */
final class Recorder implements Job {
  private static final long MAX_LENGTH = 1L << 56;
  private static final int MAX_WATCHED_LENGTH = 1024;

  final Footprint footprint = new Footprint();
  final List<Step> steps = new ArrayList<>();
  final List<KernelCode> kernels = new ArrayList<>();

  /** Keeps the job's buffers from looking forgotten while it is alive. */
  final List<Buffer<?>> handles = new ArrayList<>();

  private final Device device;
  private final Engine engine;
  private final Scope scope;
  private boolean hasLoop;
  private boolean sealed;
  private volatile boolean resultsReady;

  Recorder(Device device, Engine engine, Scope scope) {
    this.device = device;
    this.engine = engine;
    this.scope = scope;
  }

  /** Ends the recording, and refuses a job that could never fit. */
  void seal() {
    sealed = true;
    engine.budget.requirePossible(footprint.created());
  }

  void releaseResults() {
    resultsReady = true;
  }

  boolean hasLoop() {
    return hasLoop;
  }

  @Override
  public <A> DeviceBuffer<A> allocate(ElementType<A> type, long length) {
    Buffer<A> buffer = create(type, length, scope);
    fill(buffer, 0, length, 0);
    return buffer;
  }

  @Override
  public <A> DeviceBuffer<A> upload(ElementType<A> type, A values) {
    Buffer<A> buffer = create(type, Array.getLength(values), scope);
    write(buffer, 0, values);
    return buffer;
  }

  @Override
  public <A> Buffer<A> scratch(ElementType<A> type, long length) {
    return create(type, length, null);
  }

  @Override
  public <A> void write(DeviceBuffer<A> target, long offset, A values) {
    HostRange source = new HostRange(target.type(), values, 0, Array.getLength(values));
    Allocation allocation = written(target, offset, source.length());
    steps.add(submission -> submission.write(allocation, offset, source));
  }

  @Override
  public <A> Supplier<A> read(DeviceBuffer<A> source, long offset, int length) {
    Download<A> download = new Download<>(use(source, offset, length, Access.READ), offset, length);
    steps.add(download);
    return whenFinished(download::values);
  }

  @Override
  public void fill(DeviceBuffer<?> target, long offset, long length, Number value) {
    long bits = FillPattern.of(target.type(), value);
    Allocation allocation = written(target, offset, length);
    if (length > 0) {
      add(submission -> submission.stream().fill(allocation.requireMemory(), offset, length, bits));
    }
  }

  @Override
  public <A> void copy(
      DeviceBuffer<A> source, long offset, DeviceBuffer<A> target, long targetOffset, long length) {
    Allocation from = use(source, offset, length, Access.READ).allocation;
    Allocation to = written(target, targetOffset, length);
    if (from == to && Math.abs(offset - targetOffset) < length) {
      throw new IllegalArgumentException(
          "The ranges of %d elements at %d and at %d overlap. Copy through another buffer."
              .formatted(length, offset, targetOffset));
    }
    if (length > 0) {
      add(
          submission ->
              submission.stream()
                  .copy(from.requireMemory(), offset, to.requireMemory(), targetOffset, length));
    }
  }

  @Override
  public void launch(Launch launch) {
    LaunchDefinition definition = (LaunchDefinition) launch;
    declare(definition, definition.kernel().plainCode());
    if (definition.groups() > 0) {
      add(submission -> submission.stream().launch(submission.bind(definition, null), 0));
    }
  }

  @Override
  public Supplier<Integer> loop(Loop loop) {
    return addLoop((LoopDefinition) loop, null);
  }

  @Override
  public Supplier<Integer> loop(Loop loop, DeviceBuffer<int[]> watched, Consumer<int[]> observer) {
    if (watched.length() < 1 || watched.length() > MAX_WATCHED_LENGTH) {
      throw new IllegalArgumentException(
          "A watched buffer has from 1 to %d elements, not %d."
              .formatted(MAX_WATCHED_LENGTH, watched.length()));
    }
    Allocation allocation = use(watched, 0, 0, Access.READ).allocation;
    return addLoop((LoopDefinition) loop, new LoopStep.Watch(allocation, observer));
  }

  private Supplier<Integer> addLoop(LoopDefinition loop, LoopStep.@Nullable Watch watch) {
    Buffer<int[]> control = scratch(ElementType.INT, LoopStep.CONTROL_LENGTH);
    LoopStep step = new LoopStep(loop, engine.info, control.allocation, watch);
    loop.prologue().forEach(launch -> declare(launch, launch.kernel().plainCode()));
    loop.phases().forEach(launch -> declare(launch, launch.kernel().phaseCode()));
    loop.epilogue().forEach(launch -> declare(launch, launch.kernel().plainCode()));
    steps.add(step);
    hasLoop = true;
    return whenFinished(step::iterations);
  }

  private void declare(LaunchDefinition launch, KernelCode code) {
    requireOpen();
    if (launch.groups() > 0) {
      kernels.add(code);
    }
    List<Parameter> parameters = launch.kernel().parameters();
    for (int i = 0; i < parameters.size(); i++) {
      if (launch.arguments().get(i) instanceof DeviceBuffer<?> buffer) {
        Access access =
            switch (parameters.get(i).kind()) {
              case OUT -> Access.WRITE_PART;
              case INOUT -> Access.UPDATE;
              case IN, SCALAR -> Access.READ;
            };
        use(buffer, 0, 0, access);
      }
    }
  }

  private <A> Buffer<A> create(ElementType<A> type, long length, @Nullable Scope owner) {
    requireOpen();
    if (length < 0 || length > MAX_LENGTH) {
      throw new IllegalArgumentException("A buffer cannot have " + length + " elements.");
    }
    Buffer<A> buffer = new Buffer<>(device, engine, type, new Allocation(type, length, owner));
    footprint.create(buffer.allocation);
    handles.add(buffer);
    if (owner == engine.outermost) {
      Forgotten.watch(buffer);
    }
    return buffer;
  }

  private Allocation written(DeviceBuffer<?> target, long offset, long length) {
    Access access = length == target.length() ? Access.WRITE_ALL : Access.WRITE_PART;
    return use(target, offset, length, access).allocation;
  }

  private <A> Buffer<A> use(DeviceBuffer<A> given, long offset, long length, Access access) {
    requireOpen();
    if (!(given instanceof Buffer<A> buffer) || buffer.engine != engine) {
      throw new IllegalArgumentException(
          "Device \"%s\" was given %s, which another Device allocated. Copy it through the host."
              .formatted(engine.info.id(), given));
    }
    if (offset < 0 || length < 0 || length > buffer.length() - offset) {
      throw new IndexOutOfBoundsException(
          "%d elements from offset %d do not lie in the %s."
              .formatted(length, offset, buffer.allocation));
    }
    footprint.touch(buffer.allocation, access);
    handles.add(buffer);
    return buffer;
  }

  private void add(Consumer<Submission> enqueue) {
    steps.add(
        submission -> {
          enqueue.accept(submission);
          return Futures.DONE;
        });
  }

  private <T> Supplier<T> whenFinished(Supplier<T> result) {
    return () -> {
      if (!resultsReady) {
        throw new IllegalStateException(
            "The job has not finished. Ask for its results in the supplier that the plan returns.");
      }
      return result.get();
    };
  }

  private void requireOpen() {
    if (sealed) {
      throw new IllegalStateException("A job takes steps only until its plan has returned.");
    }
  }
}
