package io.kernelflux.internal.jvm;

import io.kernelflux.internal.spi.LoopControl;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.threads.Spin;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;

/**
 * {@code ATOMIC_BARRIER} on the JVM device: one launch runs many iterations. Threads draw tickets
 * for the parts of the phases, and a part starts once a counter says that all parts of earlier
 * phases have ended. A thread waits only for parts that other threads have already drawn, so any
 * number of threads, joining at any time, get through.
 */
final class BarrierProgram implements Program {
  private final List<KernelProgram> phases;
  private final int threads;

  BarrierProgram(List<KernelProgram> phases, int threads) {
    this.phases = phases;
    this.threads = threads;
  }

  @Override
  public Binding bind(int groups, List<Object> arguments) {
    int controlAt = phases.stream().mapToInt(phase -> 1 + phase.argumentCount()).sum();
    Object control = arguments.get(controlAt);
    List<JvmBinding> bound = new ArrayList<>();
    int at = 0;
    for (KernelProgram phase : phases) {
      int end = at + 1 + phase.argumentCount();
      List<Object> own = new ArrayList<>(arguments.subList(at + 1, end));
      own.add(control);
      bound.add(phase.bind((Integer) arguments.get(at), own));
      at = end;
    }
    int iterations = (Integer) arguments.get(controlAt + 1);
    return new Chunk(bound, (int[]) ((JvmMemory) control).handle(), iterations);
  }

  @Override
  public void unload() {}

  private final class Chunk implements JvmBinding {
    private final List<JvmBinding> bound;
    private final int[] control;
    private final int iterations;
    private final int partsOfIteration;

    Chunk(List<JvmBinding> bound, int[] control, int iterations) {
      this.bound = bound;
      this.control = control;
      this.iterations = iterations;
      this.partsOfIteration = bound.stream().mapToInt(JvmBinding::parts).sum();
    }

    @Override
    public int parts() {
      return Math.min(threads, bound.stream().mapToInt(JvmBinding::parts).max().orElse(1));
    }

    @Override
    public IntConsumer start(int first) {
      Run run = new Run(first);
      return part -> run.join();
    }

    private final class Run {
      private final int first;
      private final AtomicLong drawn = new AtomicLong();
      private final AtomicLong ended = new AtomicLong();
      private volatile boolean over;

      Run(int first) {
        this.first = first;
      }

      void join() {
        try {
          long tickets = (long) iterations * partsOfIteration;
          for (long ticket = drawn.getAndIncrement();
              ticket < tickets && !over;
              ticket = drawn.getAndIncrement()) {
            runPart(ticket);
          }
        } catch (RuntimeException | Error failure) {
          over = true;
          throw failure;
        }
      }

      private void runPart(long ticket) {
        int iteration = first + (int) (ticket / partsOfIteration);
        int part = (int) (ticket % partsOfIteration);
        int phase = 0;
        for (; part >= bound.get(phase).parts(); phase++) {
          part -= bound.get(phase).parts();
        }
        while (ended.get() < ticket - part && !over) {
          Spin.pause();
        }
        if (over || LoopControl.skips(control, iteration)) {
          over = true;
          return;
        }
        bound.get(phase).start(iteration).accept(part);
        ended.incrementAndGet();
      }
    }
  }
}
