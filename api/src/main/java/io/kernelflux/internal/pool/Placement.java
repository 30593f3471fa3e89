package io.kernelflux.internal.pool;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.internal.threads.Callback;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Takes one job from device to device, until one runs it. Each is tried at most once. */
final class Placement<R> {
  private final Slots slots;
  private final Slots.Spare spare;
  private final Function<Device, Mono<? extends R>> job;
  private final Function<Throwable, Mono<R>> giveUp;
  private final Map<Device, Throwable> tooSmall = new LinkedHashMap<>();

  /**
   * @param giveUp gets the error that ends the job, before its slot can go to another
   */
  Placement(
      Slots slots,
      Slots.Spare spare,
      Function<Device, Mono<? extends R>> job,
      Function<Throwable, Mono<R>> giveUp) {
    this.slots = slots;
    this.spare = spare;
    this.job = job;
    this.giveUp = giveUp;
  }

  Mono<R> result() {
    return Mono.using(
            () -> slots.claim(tooSmall.keySet(), spare), this::attempt, Slots.Claim::release)
        .onErrorResume(TryElsewhere.class, signal -> result());
  }

  private Mono<R> attempt(Slots.Claim claim) {
    return claim
        .device()
        .switchIfEmpty(Mono.error(this::nowhereLeft))
        .flatMap(this::runOn)
        .contextWrite(context -> context.put(slots, claim))
        .onErrorResume(error -> !(error instanceof TryElsewhere), giveUp);
  }

  private Mono<R> runOn(Device device) {
    return Callback.around(Mono.<R>defer(() -> job.apply(device)))
        .singleOrEmpty()
        .onErrorResume(
            error ->
                Blame.of(device, error).flatMap(blame -> Mono.error(act(blame, device, error))));
  }

  private Throwable act(Blame blame, Device device, Throwable error) {
    return switch (blame) {
      case JOB -> error;
      case SIZE -> {
        tooSmall.put(device, error);
        yield new TryElsewhere();
      }
      case DEVICE -> {
        slots.retire(device, error);
        yield new TryElsewhere();
      }
    };
  }

  private DeviceException nowhereLeft() {
    Map<Device, Throwable> retired = slots.retired();
    Map<Device, Throwable> causes = new LinkedHashMap<>(tooSmall);
    causes.putAll(retired);
    StringBuilder reasons = new StringBuilder();
    causes.forEach(
        (device, cause) -> reasons.append("\n  " + device.info().id() + ": " + cause.getMessage()));
    DeviceException error =
        causes.size() == retired.size()
            ? new DeviceUnavailableException("Every device of the pool is retired." + reasons)
            : new DeviceMemoryException("A job fits on no working device of the pool." + reasons);
    causes.values().forEach(error::addSuppressed);
    return error;
  }

  /** Leaves an attempt, so that its slot is free before the next is claimed. */
  private static final class TryElsewhere extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TryElsewhere() {
      super(null, null, false, false);
    }
  }
}
