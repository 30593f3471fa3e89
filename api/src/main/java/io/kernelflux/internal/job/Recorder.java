package io.kernelflux.internal.job;

import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.ElementType;
import io.kernelflux.Job;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.NativeAccess;
import io.kernelflux.Recording;
import io.kernelflux.internal.compiler.front.Signature;
import io.kernelflux.internal.host.Snapshot;
import io.kernelflux.internal.job.Footprint.Access;
import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.kernel.Definitions;
import io.kernelflux.internal.kernel.JobShape;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.kernel.LoopDefinition;
import io.kernelflux.internal.kernel.Parameter;
import io.kernelflux.internal.kernel.RecordingDefinition;
import io.kernelflux.internal.lease.Section;
import io.kernelflux.internal.loop.LoopPlan;
import io.kernelflux.internal.loop.LoopRun;
import io.kernelflux.internal.memory.Allocation;
import io.kernelflux.internal.memory.MemoryRequest;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.LoopControl;
import io.kernelflux.internal.stream.Submission;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Mailbox;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks a job's steps and writes them down, on the subscriber's thread. */
final class Recorder implements Job {
  private static final long MAX_LENGTH = 1L << 56;
  private static final int MAX_WATCHED_LENGTH = 1024;

  final Footprint footprint;
  final JobShape shape = new JobShape();
  final List<Step> steps = new ArrayList<>(4);
  final List<KernelCode> kernels = new ArrayList<>(2);

  /** Keeps the job's buffers from looking dropped while it is alive. */
  final List<Buffer<?>> handles = new ArrayList<>(4);

  /** New buffers that no step has touched. Each is cleared before the first step that does. */
  private final List<BufferState> uncleared = new ArrayList<>(0);

  private final List<Runnable> checks = new ArrayList<>(0);
  private final Scope owner;
  private final Buffers buffers;
  private final Replays replays;
  private final Mailbox<?> mailbox;
  private @Nullable String givenName;
  private @Nullable String subject;
  private @Nullable String firstKernel;
  private boolean hasLoop;
  private boolean sealed;
  private volatile boolean resultsReady;

  Recorder(
      Scope owner, Buffers buffers, Replays replays, MemoryRequest request, Mailbox<?> mailbox) {
    this.owner = owner;
    this.buffers = buffers;
    this.replays = replays;
    this.mailbox = mailbox;
    this.footprint = new Footprint(request);
  }

  /** Ends the recording. */
  void seal() {
    sealed = true;
    for (BufferState untouched : uncleared) {
      if (untouched.owner != null) {
        addFill(untouched, 0, untouched.allocation.length(), 0);
      }
    }
  }

  /** Runs the checks and computes the result, once the device has finished. */
  <T> T conclude(Supplier<T> result) {
    resultsReady = true;
    checks.forEach(Runnable::run);
    return result.get();
  }

  String name() {
    return givenName != null ? givenName : firstKernel != null ? firstKernel : "a transfer";
  }

  @Override
  public void name(String name) {
    requireOpen();
    givenName = name;
  }

  @Override
  public void subject(String subject) {
    requireOpen();
    this.subject = subject;
  }

  /** The error for a lack of memory, which names the job's subject if it has one. */
  DeviceMemoryException explained(DeviceMemoryException shortage) {
    return subject == null
        ? shortage
        : new DeviceMemoryException(subject + " does not fit. " + shortage.getMessage(), shortage);
  }

  @Override
  public Device device() {
    return owner.device();
  }

  @Override
  public void inTurn(Runnable action) {
    requireOpen();
    add(submission -> action.run());
  }

  @Override
  public void check(Runnable check) {
    requireOpen();
    checks.add(check);
  }

  boolean hasLoop() {
    return hasLoop;
  }

  @Override
  public <A> DeviceBuffer<A> allocate(ElementType<A> type, long length) {
    return zeroed(create(type, length, owner, null));
  }

  @Override
  public <A> DeviceBuffer<A> allocateUninitialized(ElementType<A> type, long length) {
    return create(type, length, owner, null);
  }

  @Override
  public <A> DeviceBuffer<A> upload(ElementType<A> type, A values) {
    Buffer<A> buffer = create(type, Array.getLength(values), owner, null);
    A copy = Snapshot.of(type, values, "uploadWithoutCopy");
    buffer.state.allocation.offer(copy);
    writeWithoutCopy(buffer, 0, copy);
    return buffer;
  }

  @Override
  public <A> DeviceBuffer<A> uploadWithoutCopy(ElementType<A> type, A values) {
    Buffer<A> buffer = create(type, Array.getLength(values), owner, null);
    writeWithoutCopy(buffer, 0, values);
    return buffer;
  }

  @Override
  public <A> DeviceBuffer<A> scratch(ElementType<A> type, long length) {
    return zeroed(create(type, length, null, null));
  }

  @Override
  public <A> Buffer<A> scratchUninitialized(ElementType<A> type, long length) {
    return create(type, length, null, null);
  }

  @Override
  public <A> DeviceBuffer<A> wrap(ElementType<A> type, long length, Object handle) {
    return create(type, length, owner, requireNonNull(handle, "handle"));
  }

  @Override
  public <A> void write(DeviceBuffer<A> target, long offset, A values) {
    writeWithoutCopy(target, offset, Snapshot.of(target.type(), values, "writeWithoutCopy"));
  }

  @Override
  public <A> void writeWithoutCopy(DeviceBuffer<A> target, long offset, A values) {
    HostRange source = new HostRange(target.type(), values, 0, Array.getLength(values));
    BufferState state = written(target, offset, source.length());
    steps.add(submission -> submission.write(state.requireMemory(), offset, source));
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
    addFill(written(target, offset, length), offset, length, bits);
  }

  private void addFill(BufferState state, long offset, long length, long bits) {
    if (length > 0) {
      add(submission -> submission.stream().fill(state.requireMemory(), offset, length, bits));
    }
  }

  @Override
  public <A> void copy(
      DeviceBuffer<A> source, long offset, DeviceBuffer<A> target, long targetOffset, long length) {
    BufferState from = use(source, offset, length, Access.READ).state;
    BufferState to = written(target, targetOffset, length);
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
    LaunchDefinition definition = Definitions.of(launch);
    declareAlone(definition);
    add(submission -> submission.launch(definition));
  }

  @Override
  public void replay(Recording recording) {
    RecordingDefinition definition = Definitions.of(recording);
    requireOpen();
    shape.add(definition);
    definition.operands().forEach(operand -> declare(operand.buffer(), operand.access()));
    definition.constants().forEach(footprint.request::add);
    for (KernelDefinition kernel : definition.kernels()) {
      noteKernel(kernel);
      kernels.add(kernel.plainCode());
    }
    add(submission -> replays.enqueue(definition, submission));
  }

  @Override
  public void borrow(
      Collection<? extends DeviceBuffer<?>> read,
      Collection<? extends DeviceBuffer<?>> written,
      Consumer<? super NativeAccess> borrower) {
    requireOpen();
    List<Buffer<?>> borrowed = new ArrayList<>();
    read.forEach(buffer -> borrowed.add(use(buffer, 0, 0, Access.READ)));
    written.forEach(buffer -> borrowed.add(use(buffer, 0, 0, Access.UPDATE)));
    steps.add(new Borrowing(borrowed, borrower));
  }

  @Override
  public Loop.Outcome loop(Loop loop) {
    return addLoop(Definitions.of(loop), () -> null);
  }

  @Override
  public Loop.Outcome loop(Loop loop, DeviceBuffer<int[]> watched, Consumer<int[]> observer) {
    if (watched.length() < 1 || watched.length() > MAX_WATCHED_LENGTH) {
      throw new IllegalArgumentException(
          "A watched buffer has from 1 to %d elements, not %d."
              .formatted(MAX_WATCHED_LENGTH, watched.length()));
    }
    BufferState state = use(watched, 0, 0, Access.READ).state;
    Consumer<int[]> post = contents -> mailbox.progress(observer, contents);
    return addLoop(
        Definitions.of(loop),
        () -> new LoopRun.Watch(state.requireMemory(), (int) watched.length(), post));
  }

  private Loop.Outcome addLoop(LoopDefinition loop, Supplier<LoopRun.@Nullable Watch> watch) {
    LoopPlan plan = new LoopPlan(loop, device().info());
    BufferState control = scratchUninitialized(ElementType.INT, LoopControl.LENGTH).state;
    AtomicReference<LoopRun> run = new AtomicReference<>();
    noteKernel(loop.phases().get(0).kernel());
    loop.prologue().forEach(this::declareAlone);
    loop.phases().forEach(this::declareArguments);
    kernels.addAll(plan.kernels());
    loop.epilogue().forEach(this::declareAlone);
    steps.add(
        submission -> {
          LoopRun begun = new LoopRun(plan, submission, control.requireMemory(), watch.get());
          run.set(begun);
          return begun.enqueue();
        });
    hasLoop = true;
    return new LoopOutcome(whenFinished(() -> requireNonNull(run.get())));
  }

  /** Declares a launch that is no loop's phase. */
  private void declareAlone(LaunchDefinition launch) {
    requireOpen();
    noteKernel(launch.kernel());
    shape.add(launch);
    declareArguments(launch);
    if (launch.groups() > 0) {
      kernels.add(launch.kernel().plainCode());
    }
  }

  private void declareArguments(LaunchDefinition launch) {
    List<Parameter> parameters = launch.kernel().parameters();
    for (int i = 0; i < parameters.size(); i++) {
      Object argument = launch.arguments().get(i);
      if (argument instanceof ConstantDefinition<?> constant) {
        footprint.request.add(constant);
      } else if (parameters.get(i).access() != Signature.Access.SCALAR) {
        declare((DeviceBuffer<?>) argument, parameters.get(i).access());
      }
    }
  }

  private void declare(DeviceBuffer<?> buffer, Signature.Access declared) {
    Access access =
        switch (declared) {
          case OUT -> Access.WRITE_PART;
          case INOUT -> Access.UPDATE;
          case IN, SCALAR -> Access.READ;
        };
    use(buffer, 0, 0, access);
  }

  private void noteKernel(KernelDefinition kernel) {
    if (firstKernel == null) {
      firstKernel = kernel.name();
    }
  }

  private <A> Buffer<A> create(
      ElementType<A> type, long length, @Nullable Scope scope, @Nullable Object foreignHandle) {
    requireOpen();
    if (length < 0 || length > MAX_LENGTH) {
      throw new IllegalArgumentException("A buffer cannot have " + length + " elements.");
    }
    Allocation allocation = new Allocation(type, length, scope == null, foreignHandle);
    BufferState state = new BufferState(allocation, scope, Section.of(mailbox.origin().context()));
    Buffer<A> buffer = new Buffer<>(buffers, owner, type, state);
    footprint.create(buffer);
    shape.addSize(length);
    handles.add(buffer);
    return buffer;
  }

  private <A> Buffer<A> zeroed(Buffer<A> buffer) {
    uncleared.add(buffer.state);
    return buffer;
  }

  private BufferState written(DeviceBuffer<?> target, long offset, long length) {
    Access access = length == target.length() ? Access.WRITE_ALL : Access.WRITE_PART;
    return use(target, offset, length, access).state;
  }

  private <A> Buffer<A> use(DeviceBuffer<A> given, long offset, long length, Access access) {
    requireOpen();
    Buffer<A> buffer = buffers.requireOwn(given);
    if (offset < 0 || length < 0 || length > buffer.length() - offset) {
      throw new IndexOutOfBoundsException(
          "%d elements from offset %d do not lie in the %s."
              .formatted(length, offset, buffer.state));
    }
    footprint.touch(buffer.state, access);
    if (access != Access.READ) {
      steps.add(buffer.state.countWrite);
    }
    shape.addSize(length);
    if (uncleared.remove(buffer.state) && access != Access.WRITE_ALL) {
      addFill(buffer.state, 0, buffer.length(), 0);
    }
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

  private record LoopOutcome(Supplier<LoopRun> finished) implements Loop.Outcome {
    @Override
    public Integer get() {
      return finished.get().iterations();
    }

    @Override
    public boolean stopped() {
      return finished.get().stopped();
    }
  }
}
