package io.kernelflux.internal.pool;

import io.kernelflux.Device;
import io.kernelflux.internal.threads.Callback;
import io.kernelflux.internal.threads.QueueLimit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * The room on a pool's devices, handed out first come, first served. Thread-safe.
 *
 * <p>Jobs that wait for jobs of their own could fill it. So each job has a {@link Spare} slot for
 * those, and a subscription of unknown origin gets one if the pool stands still.
 */
public final class Slots {
  private static final long STANDSTILL_MILLIS = 1000;

  /** The right to run one job at a time beyond the limit. Guarded by the slots. */
  static final class Spare {
    private final Thread subscriber = Thread.currentThread();
    private boolean granted;
    private boolean taken;

    /** How many of the jobs that share it have a slot, of either kind. */
    private int running;
  }

  private final int perDevice;
  private final int capacity;
  private final ThreadLocal<Boolean> dispatching = ThreadLocal.withInitial(() -> false);

  // Guarded by this.
  private final Map<Device, Integer> jobsOnWorking = new LinkedHashMap<>();
  private final Map<Device, Throwable> retired = new LinkedHashMap<>();
  private final Set<Claim> waiting = new LinkedHashSet<>();
  private final Set<Claim> waitingWithSpare = new LinkedHashSet<>();
  private long grants;
  private boolean checkDue;

  public Slots(List<? extends Device> devices, int perDevice) {
    this.perDevice = perDevice;
    this.capacity = devices.size() * perDevice;
    devices.forEach(device -> jobsOnWorking.put(device, 0));
  }

  /** How many jobs run at once while no device is retired. */
  public int capacity() {
    return capacity;
  }

  public synchronized Map<Device, Throwable> retired() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(retired));
  }

  /** Joins the queue for any device but these. */
  Claim claim(Set<Device> avoided, Spare spare) {
    Claim claim = new Claim(Set.copyOf(avoided), spare);
    boolean nested;
    synchronized (this) {
      QueueLimit.requirePlaceBeside(waiting.size(), "A pool", "waiting jobs");
      waiting.add(claim);
      nested = spare.granted;
      if (nested) {
        waitingWithSpare.add(claim);
      }
    }
    // A job that this thread is starting may be about to block on the claim.
    if (nested || !dispatching.get()) {
      answerAll();
    }
    checkSoon();
    return claim;
  }

  void retire(Device device, Throwable cause) {
    synchronized (this) {
      jobsOnWorking.remove(device);
      retired.putIfAbsent(device, cause);
    }
    dispatch();
  }

  /** An answer starts a job, which may end at once and come back here: so loop, never recurse. */
  private void dispatch() {
    if (!dispatching.get()) {
      answerAll();
    }
  }

  private void answerAll() {
    boolean before = dispatching.get();
    dispatching.set(true);
    try {
      for (Runnable answer = nextAnswer(); answer != null; answer = nextAnswer()) {
        answer.run();
      }
    } finally {
      dispatching.set(before);
    }
  }

  /** Settles the oldest claim that can be settled, and returns what tells it, outside the lock. */
  private synchronized @Nullable Runnable nextAnswer() {
    for (Claim claim : waiting) {
      Device idlest = idlestExcept(claim.avoided);
      if (idlest == null || jobsOn(idlest) < perDevice) {
        return settle(claim, idlest);
      }
      if (claim.avoided.isEmpty()) {
        break; // Every device is full, so the rest of the queue need not be asked.
      }
    }
    for (Claim claim : waitingWithSpare) {
      if (!claim.spare.taken) {
        claim.spare.taken = true;
        claim.onSpare = true;
        return settle(claim, idlestExcept(claim.avoided));
      }
    }
    return null;
  }

  private Runnable settle(Claim claim, @Nullable Device device) {
    waiting.remove(claim);
    waitingWithSpare.remove(claim);
    if (device == null) {
      return claim.answer::tryEmitEmpty;
    }
    jobsOnWorking.merge(device, 1, Integer::sum);
    grants++;
    claim.spare.running++;
    claim.held = device;
    return () -> claim.answer.tryEmitValue(device);
  }

  private synchronized void checkSoon() {
    if (!checkDue && !waiting.isEmpty()) {
      checkDue = true;
      long before = activity();
      CompletableFuture.delayedExecutor(STANDSTILL_MILLIS, TimeUnit.MILLISECONDS)
          .execute(
              () -> {
                boolean still = grantSparesIfStill(before);
                checkSoon();
                if (still) {
                  dispatch();
                }
              });
    }
  }

  /** To the newest subscriptions that a thread is blocked on, as a running job's would be. */
  private synchronized boolean grantSparesIfStill(long activityBefore) {
    checkDue = false;
    if (activity() != activityBefore
        || jobsOnWorking.keySet().stream().anyMatch(each -> each.statistics().queueDepth() > 0)) {
      return false;
    }
    List<Claim> newestFirst = new ArrayList<>(waiting);
    Collections.reverse(newestFirst);
    newestFirst.stream()
        .map(claim -> claim.spare)
        .filter(spare -> !spare.granted && spare.running == 0)
        .filter(spare -> Callback.isParked(spare.subscriber))
        .distinct()
        .limit(capacity)
        .forEach(spare -> spare.granted = true);
    waiting.stream().filter(claim -> claim.spare.granted).forEach(waitingWithSpare::add);
    return true;
  }

  /** A count that changes whenever a job starts, or a device launches a kernel. */
  private long activity() {
    return grants
        + jobsOnWorking.keySet().stream().mapToLong(each -> each.statistics().launches()).sum();
  }

  private @Nullable Device idlestExcept(Set<Device> avoided) {
    return jobsOnWorking.keySet().stream()
        .filter(device -> !avoided.contains(device))
        .min(Comparator.comparingInt(this::jobsOn))
        .orElse(null);
  }

  private int jobsOn(Device device) {
    return jobsOnWorking.getOrDefault(device, 0);
  }

  /** A place in the queue, and then a slot. It exists before its grant, so a cancel loses none. */
  final class Claim {
    private final Set<Device> avoided;
    private final Spare spare;
    private final Spare spareForOwnJobs = new Spare();
    private final Sinks.One<Device> answer = Sinks.one();
    private @Nullable Device held;
    private boolean onSpare;

    private Claim(Set<Device> avoided, Spare spare) {
      this.avoided = avoided;
      this.spare = spare;
      spareForOwnJobs.granted = true;
    }

    /** Emits a device once it has room, or completes empty once there is none to wait for. */
    Mono<Device> device() {
      return answer.asMono();
    }

    /** The slot for the jobs that this one starts, or null once it has ended. */
    @Nullable Spare lend() {
      synchronized (Slots.this) {
        return held == null ? null : spareForOwnJobs;
      }
    }

    /** Leaves the queue or frees the slot. */
    void release() {
      synchronized (Slots.this) {
        waiting.remove(this);
        waitingWithSpare.remove(this);
        if (onSpare) {
          spare.taken = false;
          onSpare = false;
        }
        if (held != null) {
          jobsOnWorking.computeIfPresent(held, (device, jobs) -> jobs - 1);
          spare.running--;
          held = null;
        }
      }
      dispatch();
    }
  }
}
