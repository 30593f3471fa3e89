package io.kernelflux.internal.jvm;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Commands that the team runs in order. There is no barrier to wait at: whichever thread finishes a
 * command's last part puts up the next command.
 */
final class JvmStream implements Stream {
  private final Team team;
  private final Queue<Command> queued = new ConcurrentLinkedQueue<>();
  private final AtomicInteger unfinished = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> fault = new AtomicReference<>();
  private volatile @Nullable Command current;
  private volatile Runnable onFence = () -> {};

  JvmStream(Team team) {
    this.team = team;
  }

  void signalFencesTo(Runnable callback) {
    onFence = callback;
  }

  @Override
  public void launch(Program.Binding binding, int iteration) {
    JvmBinding launch = (JvmBinding) binding;
    int parts = launch.parts(team.mostParts());
    enqueue(
        new Command(
            parts,
            part -> {
              // After a fault, kernels are skipped up to the fence that reports it.
              if (fault.get() == null) {
                launch.run(part, parts, iteration);
              }
              return true;
            }));
  }

  @Override
  public void iterate(List<Program.Binding> phases, Memory control, int first, int count) {
    JvmBinding[] launches = phases.toArray(JvmBinding[]::new);
    BarrierChunk chunk =
        new BarrierChunk(launches, team.mostParts(), (int[]) control.handle(), first, count);
    BooleanSupplier othersWait = () -> team.hasUnclaimedPartBeside(this);
    enqueue(
        new Command(
            Math.min(team.size(), chunk.width()),
            part -> fault.get() != null || chunk.join(othersWait)));
  }

  @Override
  public void fill(Memory target, long offset, long length, long bits) {
    enqueue(() -> ((JvmMemory) target).fill(offset, length, bits));
  }

  @Override
  public void copy(Memory source, long offset, Memory target, long targetOffset, long length) {
    enqueue(() -> ((JvmMemory) source).copyTo(offset, (JvmMemory) target, targetOffset, length));
  }

  @Override
  public void write(Memory target, long offset, HostRange source) {
    enqueue(() -> ((JvmMemory) target).write(offset, source));
  }

  @Override
  public void read(Memory source, long offset, HostRange target) {
    enqueue(() -> ((JvmMemory) source).read(offset, target));
  }

  @Override
  public Fence fence() {
    JvmFence fence = new JvmFence();
    enqueue(
        () -> {
          fence.outcome.complete(fault.getAndSet(null));
          onFence.run();
        });
    return fence;
  }

  boolean isRunningInParts() {
    Command command = current;
    return command != null && command.parts() > 1;
  }

  boolean hasUnclaimedPart() {
    Command command = current;
    return command != null && command.hasUnclaimedPart();
  }

  /** Runs one part of the current command, if one is left. */
  boolean help(int thread) {
    Command command = current;
    int part = command == null ? Command.NONE_LEFT : command.claim(thread, team.size());
    if (command == null || part == Command.NONE_LEFT) {
      return false;
    }
    try {
      if (!command.run(part)) {
        command.putBack(part);
        team.rouse(1);
        return true;
      }
    } catch (Throwable failure) {
      fault.compareAndSet(null, failure);
    }
    if (command.finishPart()) {
      current = null;
      if (unfinished.decrementAndGet() > 0) {
        // This thread takes one of the parts itself.
        team.rouse(putUpNext() - 1);
      }
    }
    return true;
  }

  private void enqueue(Runnable action) {
    enqueue(
        new Command(
            1,
            part -> {
              action.run();
              return true;
            }));
  }

  private void enqueue(Command command) {
    queued.add(command);
    if (unfinished.getAndIncrement() == 0) {
      team.rouse(putUpNext());
    }
  }

  private int putUpNext() {
    Command next = queued.remove();
    current = next;
    return next.parts();
  }

  private static final class JvmFence implements Fence {
    final CompletableFuture<@Nullable Throwable> outcome = new CompletableFuture<>();

    @Override
    public boolean poll() {
      if (!outcome.isDone()) {
        return false;
      }
      Throwable failure = outcome.join();
      if (failure != null) {
        throw failure instanceof DeviceException known
            ? known
            : new DeviceException("Device \"jvm\" failed: " + failure, failure);
      }
      return true;
    }

    @Override
    public void await() {
      Throwable unused = outcome.join();
    }
  }
}
