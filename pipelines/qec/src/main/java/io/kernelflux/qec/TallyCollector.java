package io.kernelflux.qec;

import static java.util.Objects.requireNonNull;

import io.kernelflux.Demand;
import io.kernelflux.Device;
import io.kernelflux.DevicePool;
import io.kernelflux.Devices;
import io.kernelflux.FileFormatException;
import io.kernelflux.qec.internal.collect.Journal;
import io.kernelflux.qec.internal.collect.Limits;
import io.kernelflux.qec.internal.collect.Sweep;
import io.kernelflux.qec.internal.collect.Trial;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Estimates logical error rates: samples and decodes each of many circuits until it has had enough
 * errors or shots. Immutable.
 *
 * <pre>{@code
 * Mono<List<Tally>> tallies =
 *     TallyCollector.untilErrors(100)
 *         .withMaxShots(1_000_000)
 *         .resumingFrom(Path.of("stats.csv"))
 *         .collect(DevicePool.of(devices), experiments)
 *         .last()
 *         .map(TallyCollector.Progress::tallies);
 * }</pre>
 *
 * <p>An experiment stops at the very shot that reaches a limit. So a seed gives the same counts on
 * any devices, however often the collection is killed and resumed.
 */
public final class TallyCollector {
  private static final double GUESSED_ERROR_RATE = 1e-3;

  /** To decode a shot of a bicycle code below its threshold. */
  private static final double CORE_SECONDS_PER_DETECTOR = 1e-6;

  /**
   * How a collection stands.
   *
   * @param tallies the total of each distinct experiment, in their order
   * @param fraction an estimate of the work that is done, from 0 to 1
   */
  public record Progress(List<Tally> tallies, double fraction) {
    public Progress {
      tallies = List.copyOf(tallies);
    }
  }

  private final Limits limits;
  private final long seed;
  private final Function<ErrorModel, Decoder> decoders;
  private final @Nullable Path journal;

  private TallyCollector(
      Limits limits, long seed, Function<ErrorModel, Decoder> decoders, @Nullable Path journal) {
    this.limits = limits;
    this.seed = seed;
    this.decoders = decoders;
    this.journal = journal;
  }

  /** Takes so many shots of each experiment, with the default decoder and a random seed. */
  public static TallyCollector untilShots(long shots) {
    return new TallyCollector(
        new Limits(shots, Long.MAX_VALUE),
        ThreadLocalRandom.current().nextLong(),
        Decoder::relay,
        null);
  }

  /** Likewise, but takes shots until so many have failed. That may take for ever. */
  public static TallyCollector untilErrors(long errors) {
    return untilShots(Long.MAX_VALUE).withMaxErrors(errors);
  }

  public TallyCollector withMaxShots(long shots) {
    return new TallyCollector(new Limits(shots, limits.errors()), seed, decoders, journal);
  }

  public TallyCollector withMaxErrors(long errors) {
    return new TallyCollector(new Limits(limits.shots(), errors), seed, decoders, journal);
  }

  /** Collections whose tallies are to be added up afterwards need different seeds. */
  public TallyCollector withSeed(long newSeed) {
    return new TallyCollector(limits, newSeed, decoders, journal);
  }

  /** Chooses each model's decoder. Its seed is replaced by one that follows from this one's. */
  public TallyCollector withDecoder(Function<ErrorModel, Decoder> decoder) {
    return new TallyCollector(limits, seed, decoder, journal);
  }

  /**
   * Counts what a file of sinter's CSV has already, and adds a row to it for each batch before that
   * is reported. The file is created if need be, and locked while the collection runs.
   */
  public TallyCollector resumingFrom(Path file) {
    return new TallyCollector(limits, seed, decoders, file);
  }

  /** A rough estimate of the work, for {@link Devices#idsToShare}. */
  public Demand demandOf(List<Experiment> experiments) {
    double shots = Math.min((double) limits.shots(), limits.errors() / GUESSED_ERROR_RATE);
    double detectors = experiments.stream().mapToDouble(each -> each.circuit().detectors()).sum();
    return Demand.ofLaunches(shots * detectors * CORE_SECONDS_PER_DETECTOR, 0);
  }

  /** Collects on one device; see {@link #collect(DevicePool, List)}. */
  public Flux<Progress> collect(Device device, List<Experiment> experiments) {
    return collect(DevicePool.of(List.of(device)), experiments);
  }

  /**
   * Runs the experiments one after the other, each on all of the pool. Emits the totals at the
   * start and after each batch, so the last value is the result.
   *
   * <p><strong>Leases:</strong> none. <strong>Cancellation:</strong> stops between the decoder's
   * iterations. Only the batches under way are lost.
   *
   * <p><strong>Errors:</strong> before any shot is taken, {@link IllegalArgumentException} with the
   * name of an experiment that has no observable, has a detector that is not deterministic or is
   * over a limit, and {@link FileFormatException} for a file that is not sinter's CSV; {@link
   * UncheckedIOException} if the file cannot be written or is in use; those of {@link DevicePool}.
   */
  public Flux<Progress> collect(DevicePool pool, List<Experiment> experiments) {
    List<Experiment> all = List.copyOf(experiments);
    Path file = journal;
    return Flux.defer(
            () -> {
              Totals totals = new Totals(all);
              if (file == null) {
                return totals.raise(pool, batch -> {});
              }
              return Flux.using(
                  () -> Journal.open(file),
                  open -> {
                    totals.resume(open.recover());
                    return totals.raise(pool, open::append);
                  },
                  Journal::close);
            })
        .subscribeOn(Schedulers.boundedElastic());
  }

  private Trial trialOf(Experiment experiment) {
    try {
      return new Trial(experiment, decoders, limits, seed);
    } catch (IllegalArgumentException refusal) {
      throw new IllegalArgumentException(experiment.name() + ": " + refusal.getMessage(), refusal);
    }
  }

  /** One subscription's totals, by strong id. */
  private final class Totals {
    private final Map<String, Experiment> experiments = new LinkedHashMap<>();
    private final Map<String, Tally> tallies = new LinkedHashMap<>();

    /** Tries each experiment now. A trial is large, so it is made again when its turn comes. */
    Totals(List<Experiment> all) {
      for (Experiment experiment : all) {
        Tally nothing = trialOf(experiment).tallyOf(0, 0, 0, 0);
        experiments.put(nothing.strongId(), experiment);
        tallies.put(nothing.strongId(), nothing);
      }
    }

    void resume(Map<String, Tally> earlier) {
      earlier.forEach((id, found) -> tallies.computeIfPresent(id, (same, own) -> own.plus(found)));
    }

    Flux<Progress> raise(DevicePool pool, Consumer<Tally> keep) {
      List<Tally> unfinished =
          tallies.values().stream().filter(tally -> !limits.areReachedBy(tally)).toList();
      return Flux.fromIterable(unfinished)
          .concatMap(
              start ->
                  Mono.fromSupplier(
                          () -> trialOf(requireNonNull(experiments.get(start.strongId()))))
                      .subscribeOn(Schedulers.boundedElastic())
                      .flatMapMany(trial -> Sweep.run(pool, trial, limits, start)))
          .publishOn(Schedulers.boundedElastic(), 1)
          .map(
              batch -> {
                keep.accept(batch);
                tallies.merge(batch.strongId(), batch, Tally::plus);
                return progress();
              })
          .startWith(progress());
    }

    private Progress progress() {
      double fraction =
          tallies.values().stream().mapToDouble(limits::progressOf).average().orElse(1);
      return new Progress(List.copyOf(tallies.values()), fraction);
    }
  }
}
