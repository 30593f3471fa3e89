package io.kernelflux.internal.pool;

import io.kernelflux.Device;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** The room on a pool's devices, handed out first come, first served. Thread-safe. */
public final class Slots {
  private final int perDevice;
  private final int capacity;
  private final AtomicInteger dispatchesDue = new AtomicInteger();

  // Guarded by this.
  private final Map<Device, Integer> jobsOnWorking = new LinkedHashMap<>();
  private final Map<Device, Throwable> retired = new LinkedHashMap<>();
  private final Set<Claim> waiting = new LinkedHashSet<>();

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
  Claim claim(Set<Device> avoided) {
    Claim claim = new Claim(Set.copyOf(avoided));
    synchronized (this) {
      waiting.add(claim);
    }
    dispatch();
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
    if (dispatchesDue.getAndIncrement() > 0) {
      return;
    }
    do {
      for (Runnable answer = nextAnswer(); answer != null; answer = nextAnswer()) {
        answer.run();
      }
    } while (dispatchesDue.decrementAndGet() > 0);
  }

  /** Settles the oldest claim that can be settled, and returns what tells it, outside the lock. */
  private synchronized @Nullable Runnable nextAnswer() {
    for (Claim claim : waiting) {
      Device idlest = idlestExcept(claim.avoided);
      if (idlest == null) {
        waiting.remove(claim);
        return claim.answer::tryEmitEmpty;
      }
      if (jobsOn(idlest) < perDevice) {
        waiting.remove(claim);
        jobsOnWorking.merge(idlest, 1, Integer::sum);
        claim.held = idlest;
        return () -> claim.answer.tryEmitValue(idlest);
      }
      if (claim.avoided.isEmpty()) {
        break; // Every device is full, so the rest of the queue need not be asked.
      }
    }
    return null;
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
    private final Sinks.One<Device> answer = Sinks.one();
    private @Nullable Device held;

    private Claim(Set<Device> avoided) {
      this.avoided = avoided;
    }

    /** Emits a device once it has room, or completes empty once there is none to wait for. */
    Mono<Device> device() {
      return answer.asMono();
    }

    /** Leaves the queue or frees the slot. */
    void release() {
      synchronized (Slots.this) {
        waiting.remove(this);
        if (held != null) {
          jobsOnWorking.computeIfPresent(held, (device, jobs) -> jobs - 1);
          held = null;
        }
      }
      dispatch();
    }
  }
}
