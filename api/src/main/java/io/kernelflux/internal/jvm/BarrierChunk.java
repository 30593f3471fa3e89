package io.kernelflux.internal.jvm;

import io.kernelflux.internal.spi.LoopControl;
import io.kernelflux.internal.threads.Spin;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * {@code ATOMIC_BARRIER} on the JVM device: one command runs many iterations. Each part of each
 * phase has a ticket, which may be drawn once a counter says that all parts of earlier phases have
 * ended. No thread holds a ticket while it waits, so threads may join and leave at any time.
 */
final class BarrierChunk {
  private final JvmBinding[] phases;
  private final int[] parts;
  private final int[] control;
  private final int first;
  private final int ticketsInIteration;
  private final int iterations;

  /** The next ticket: its iteration in the upper half, which spares a division, and its place. */
  private final AtomicLong next = new AtomicLong();

  private final AtomicLong ended = new AtomicLong();
  private volatile boolean over;

  BarrierChunk(JvmBinding[] phases, int mostParts, int[] control, int first, int iterations) {
    this.phases = phases;
    this.parts = new int[phases.length];
    int tickets = 0;
    for (int phase = 0; phase < phases.length; phase++) {
      parts[phase] = phases[phase].parts(mostParts);
      tickets += parts[phase];
    }
    this.control = control;
    this.first = first;
    this.ticketsInIteration = tickets;
    this.iterations = iterations;
  }

  /** The most threads that it can keep busy. */
  int width() {
    int width = 1;
    for (int ofPhase : parts) {
      width = Math.max(width, ofPhase);
    }
    return width;
  }

  /** Takes part until no ticket is left, or else answers false because it has been called away. */
  boolean join(BooleanSupplier calledAway) {
    try {
      for (long ticket = next.get(); ticket >> 32 < iterations && !over; ticket = next.get()) {
        tryTicket(ticket);
        if (calledAway.getAsBoolean()) {
          return false;
        }
      }
      return true;
    } catch (RuntimeException | Error failure) {
      over = true;
      throw failure;
    }
  }

  private void tryTicket(long ticket) {
    long turn = ticket >> 32;
    int place = (int) ticket;
    long after = place + 1 < ticketsInIteration ? ticket + 1 : (turn + 1) << 32;
    int iteration = first + (int) turn;
    int part = place;
    int phase = 0;
    for (; part >= parts[phase]; phase++) {
      part -= parts[phase];
    }
    if (ended.get() < turn * ticketsInIteration + place - part) {
      Spin.pause();
    } else if (next.compareAndSet(ticket, after)) {
      if (LoopControl.skips(control, iteration)) {
        over = true;
      } else {
        phases[phase].run(part, parts[phase], iteration);
        ended.incrementAndGet();
      }
    }
  }
}
