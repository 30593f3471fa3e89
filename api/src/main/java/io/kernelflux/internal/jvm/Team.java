package io.kernelflux.internal.jvm;

import io.kernelflux.internal.threads.Spin;
import io.kernelflux.internal.threads.Tasks;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import reactor.util.Loggers;

/**
 * The JVM device's threads, started as needed. Each takes parts of commands from all streams in
 * turn.
 */
final class Team {
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final int MIN_STREAMS = 4;

  /** Enough for a slow thread's work to be taken over, and few enough to claim cheaply. */
  private static final int MAX_PARTS_PER_THREAD = 8;

  private static final long VISIT_NANOS = 500_000;

  /** How long a thread that finished its part early stays awake for the next launch. */
  private static final long BETWEEN_PHASES_NANOS = 400_000;

  private final JvmStream[] streams;
  private final Member[] members;
  private volatile boolean disbanded;

  Team(int size) {
    streams = new JvmStream[Math.max(size, MIN_STREAMS)];
    Arrays.setAll(streams, i -> new JvmStream(this));
    members = new Member[size];
    Arrays.setAll(members, Member::new);
    members[0].wake();
  }

  /** The place in its team of the thread that runs a kernel. */
  static int threadNumber() {
    return ((Member) Thread.currentThread()).index;
  }

  int size() {
    return members.length;
  }

  /** The most parts that a launch is cut into. */
  int mostParts() {
    return size() == 1 ? MAX_PARTS_PER_THREAD / 2 : MAX_PARTS_PER_THREAD * size();
  }

  List<JvmStream> streams() {
    return List.of(streams);
  }

  /** Makes sure that this many idle threads, if there are so many, see the work just put up. */
  void rouse(int wanted) {
    int roused = 0;
    for (int i = 0; i < members.length && roused < wanted; i++) {
      if (members[i].wake()) {
        roused++;
      }
    }
  }

  /** Threads are roused in order, so one tells whether there are as many at work as cores. */
  boolean fillsHost() {
    return size() >= CORES && !members[CORES - 1].idle.get();
  }

  /** Whether another stream's work is waiting for a thread. */
  boolean hasUnclaimedPartBeside(JvmStream own) {
    for (JvmStream stream : streams) {
      if (stream != own && stream.hasUnclaimedPart()) {
        return true;
      }
    }
    return false;
  }

  void disband() {
    disbanded = true;
    for (Member member : members) {
      LockSupport.unpark(member);
    }
  }

  private boolean isTeamBusy() {
    return anyStream(JvmStream::isRunningInParts);
  }

  private boolean anyStream(Predicate<JvmStream> test) {
    for (JvmStream stream : streams) {
      if (test.test(stream)) {
        return true;
      }
    }
    return false;
  }

  private final class Member extends Thread {
    private final AtomicBoolean idle = new AtomicBoolean(true);
    private final Spin spin = new Spin();
    private final int index;
    private int nextStream;
    private boolean started;

    Member(int index) {
      super(null, null, "kernelflux-jvm-compute-" + index, 0, false);
      this.index = index;
      setDaemon(true);
    }

    /** Answers false if it is at work already. */
    boolean wake() {
      if (!idle.get() || !idle.compareAndSet(true, false)) {
        return false;
      }
      if (started) {
        LockSupport.unpark(this);
        return true;
      }
      started = true;
      return tryToStart();
    }

    /** The first thread can do all the work, so a stream need not fail for lack of another. */
    private boolean tryToStart() {
      try {
        start();
        return true;
      } catch (OutOfMemoryError noThread) {
        if (index == 0) {
          throw noThread;
        }
        Loggers.getLogger(Team.class).warn("{} could not start.", getName(), noThread);
        return false;
      }
    }

    @Override
    public void run() {
      while (!disbanded) {
        if (!helpAnyStream()) {
          rest();
        }
      }
    }

    private boolean helpAnyStream() {
      for (int tried = 0; tried < streams.length; tried++) {
        JvmStream stream = streams[nextStream];
        nextStream = nextStream + 1 < streams.length ? nextStream + 1 : 0;
        long start = System.nanoTime();
        if (stream.help(index)) {
          // A small job's few short commands should not each wait behind a large job's part.
          boolean helped = true;
          while (helped && System.nanoTime() - start < VISIT_NANOS) {
            helped = stream.help(index);
          }
          return true;
        }
      }
      return false;
    }

    private void rest() {
      idle.set(true);
      // Work put up just before that store found nobody to rouse.
      if (anyStream(JvmStream::hasUnclaimedPart)) {
        idle.set(false);
        return;
      }
      long since = System.nanoTime();
      while (idle.get() && !disbanded) {
        if (!spin.briefly(since) && !(isTeamBusy() && spin.upTo(BETWEEN_PHASES_NANOS, since))) {
          Tasks.clearInterrupt();
          LockSupport.park();
        }
      }
    }
  }
}
