package io.kernelflux.qec;

import io.kernelflux.Device;
import io.kernelflux.Job;
import io.kernelflux.qec.internal.distance.Searches;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Logicals;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import reactor.core.publisher.Flux;

/**
 * Upper bounds on a stabilizer code's distance, from random information sets (Pryadko, Shabashov
 * and Kozin, "QDistRnd", 2022). Each comes with a logical operator that proves it. Nothing proves
 * that there is no lighter one.
 *
 * <pre>{@code
 * Mono<Distance.Bound> best = Distance.bounds(device, checks, 0).take(Duration.ofSeconds(1)).last();
 * }</pre>
 *
 * <p><strong>Limits:</strong> a search's matrix takes at most 2 GiB, which allows about 90,000
 * qubits.
 */
public final class Distance {
  private Distance() {}

  /**
   * A code's distance is at most {@code weight}.
   *
   * @param witness one row of that weight, which commutes with the checks and is no product of them
   */
  public record Bound(int qubits, int logicalQubits, int weight, Tableau witness) {}

  /**
   * Like {@link #bounds(Device, Logicals, long)}, for a code's checks, which may be dependent.
   * {@link TableauFiles#readCss} makes them of two check matrices.
   *
   * <p><strong>Errors:</strong> also {@link IllegalArgumentException} if the checks are not valid.
   */
  public static Flux<Bound> bounds(Device device, Tableau checks, long seed) {
    return Stabilizers.on(device)
        .using(checks, DeviceTableau::logicals)
        .flatMapMany(code -> bounds(device, code, seed));
  }

  /**
   * Emits ever lower bounds, the first of them at once. It completes only at a bound of 1, so end
   * it with {@code take} or {@code takeUntil}. A seed gives the same bounds on one device; a device
   * with more processors runs more searches.
   *
   * <p><strong>Cancellation:</strong> stops between jobs, which take a few milliseconds or one
   * pivot, and frees the device's memory.
   *
   * <p><strong>Errors:</strong> {@link IllegalArgumentException} if the code has no logical qubit
   * or exceeds the limits; those of any {@link Job}.
   */
  public static Flux<Bound> bounds(Device device, Logicals code, long seed) {
    int qubits = code.logicalX().qubits();
    int logicalQubits = code.logicalX().rows();
    if (logicalQubits == 0) {
      return Flux.error(
          new IllegalArgumentException(
              "The checks fix all %s qubits, so this code has no logical operator and no distance."
                  .formatted(qubits)));
    }
    return Flux.defer(() -> Searches.lightest(device, code, seed))
        .map(
            operator ->
                new Bound(
                    qubits,
                    logicalQubits,
                    Searches.weightOf(operator),
                    Tableau.fromPacked(qubits, operator, new int[1])))
        .distinctUntilChanged(Bound::weight, (lowest, next) -> next >= lowest)
        .takeUntil(bound -> bound.weight() == 1);
  }
}
