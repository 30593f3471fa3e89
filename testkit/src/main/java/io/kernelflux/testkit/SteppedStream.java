package io.kernelflux.testkit;

import static io.kernelflux.testkit.TrackedMemory.use;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.testkit.TrackedProgram.LateBinding;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Passes commands on to a real stream, up to the first launch that is held. No thread waits there:
 * whichever thread opens the gate passes on the rest.
 */
final class SteppedStream implements Stream {
  /** A launch names its kernel. Other commands are never held on their own account. */
  private record Command(@Nullable String kernel, Runnable passOn) {}

  private final Stream real;
  private final Controls controls;
  private final Runnable onFence;
  private final Runnable retry = this::advance;

  // Guarded by this.
  private final Queue<Command> waiting = new ArrayDeque<>();
  private @Nullable DeviceException fault;

  SteppedStream(Stream real, Controls controls, Runnable onFence) {
    this.real = real;
    this.controls = controls;
    this.onFence = onFence;
  }

  @Override
  public void launch(Program.Binding binding, int iteration) {
    LateBinding launch = (LateBinding) binding;
    String kernel = launch.program().kernel();
    enqueueWork(
        kernel,
        () -> {
          controls.launchesOf(kernel).begin();
          real.launch(launch.use(), iteration);
        });
  }

  @Override
  public void fill(Memory target, long offset, long length, long bits) {
    enqueueWork(null, () -> real.fill(use(target), offset, length, bits));
  }

  @Override
  public void copy(Memory source, long offset, Memory target, long targetOffset, long length) {
    enqueueWork(null, () -> real.copy(use(source), offset, use(target), targetOffset, length));
  }

  @Override
  public void write(Memory target, long offset, HostRange source) {
    enqueueTransfer(() -> real.write(use(target), offset, source));
  }

  @Override
  public void read(Memory source, long offset, HostRange target) {
    enqueueTransfer(() -> real.read(use(source), offset, target));
  }

  @Override
  public Fence fence() {
    LateFence fence = new LateFence();
    enqueue(new Command(null, () -> place(fence)));
    return fence;
  }

  private void place(LateFence fence) {
    fence.place(real.fence(), fault);
    fault = null;
    // The real fence may have signalled before this one knew of it.
    onFence.run();
  }

  private void enqueueTransfer(Runnable transfer) {
    enqueueWork(
        null,
        () -> {
          controls.transfers.begin();
          transfer.run();
        });
  }

  private void enqueueWork(@Nullable String kernel, Runnable work) {
    controls.requireDevice();
    enqueue(new Command(kernel, () -> attempt(work)));
  }

  /** After a fault, work is skipped up to the fence that reports it. */
  private void attempt(Runnable work) {
    try {
      if (fault == null) {
        controls.requireDevice();
        work.run();
      }
    } catch (DeviceException injected) {
      fault = injected;
    }
  }

  private synchronized void enqueue(Command command) {
    waiting.add(command);
    advance();
  }

  private synchronized void advance() {
    while (!waiting.isEmpty() && mayPass(waiting.element())) {
      waiting.remove().passOn().run();
    }
  }

  private boolean mayPass(Command command) {
    String kernel = command.kernel();
    return kernel == null || fault != null || controls.launchGate.tryPass(kernel, retry);
  }
}
