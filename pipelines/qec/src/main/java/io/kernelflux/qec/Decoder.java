package io.kernelflux.qec;

import static io.kernelflux.ElementType.LONG;

import io.kernelflux.Demand;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceScope;
import io.kernelflux.Job;
import io.kernelflux.qec.internal.relay.Relay;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Predicts from a shot's detection events which observables have flipped. Immutable, and tied to no
 * device. Keep it for all shots of a model, as devices keep its tables.
 *
 * <p>It runs Relay-BP (Müller et al., arXiv:2506.01779): min-sum belief propagation in legs of 20
 * iterations, each of which gives every error a memory of random strength. It computes in integers,
 * so a prediction depends only on the model, the settings, the shot's bits and the shot's number.
 * It is the same on every device, however the shots are batched.
 *
 * <p><strong>Limits:</strong> 2<sup>24</sup> detectors, as many merged errors, and as many pairs of
 * an error and a detector that it flips. A probability below 4e-11 counts as that.
 */
public final class Decoder {
  private static final int MAX_SETTING = 1_000_000;

  /** A second batch keeps the device busy while the first waits for its hardest shots. */
  private static final int BATCHES_AT_ONCE = 2;

  /** Between the figures of the bicycle codes of 72 and of 144 qubits, on one core. */
  private static final double SECONDS_FOR_A_SHOT_AND_EDGE = 1e-8;

  private final ErrorModel model;
  private final Relay relay;
  private final Relay.Settings settings;

  private Decoder(ErrorModel model, Relay relay, Relay.Settings settings) {
    this.model = model;
    this.relay = relay;
    this.settings = settings;
  }

  /**
   * A job's scratch with the results of a batch, laid out as {@link Shots} are. Their meaning is
   * that of {@link Predictions}. After a cancel, the shots that were not finished are unconverged.
   */
  public record Step(DeviceBuffer<long[]> predictions, DeviceBuffer<long[]> unconverged) {}

  /**
   * Returns a decoder with seed 0, 3 solutions and 200 legs. The call unrolls and merges the model
   * on the caller's thread.
   *
   * @throws IllegalArgumentException if the model exceeds the limits, or might not fit the heap
   */
  public static Decoder relay(ErrorModel model) {
    return new Decoder(model, new Relay(model.block()), new Relay.Settings(0, 3, 200));
  }

  /** Sets what the memory strengths are drawn from. */
  public Decoder withSeed(long seed) {
    return new Decoder(model, relay, new Relay.Settings(seed, solutions(), legs()));
  }

  /**
   * Sets how many solutions to look for, of which the most likely is the answer. Each after the
   * first may take 5 legs. A shot that is solved in its first 10 iterations gets no more.
   */
  public Decoder withSolutions(int solutions) {
    int checked = requireSetting(solutions, "solutions");
    return new Decoder(model, relay, new Relay.Settings(settings.seed(), checked, legs()));
  }

  /** Sets after how many legs a shot is given up. */
  public Decoder withLegs(int legs) {
    int checked = requireSetting(legs, "legs");
    return new Decoder(model, relay, new Relay.Settings(settings.seed(), solutions(), checked));
  }

  public ErrorModel model() {
    return model;
  }

  public int solutions() {
    return settings.solutions();
  }

  public int legs() {
    return settings.legs();
  }

  /** Returns a name such as {@code relay-bp-s3-l200}, with every setting but the seed. */
  public String name() {
    return "relay-bp-s" + solutions() + "-l" + legs();
  }

  /** Decodes one batch, whose shots are numbered from 0. */
  public Mono<Predictions> decode(DeviceScope device, Shots detections) {
    return decode(device, detections, 0);
  }

  /**
   * Decodes batch after batch, and emits their predictions in order. The shots are numbered from 0
   * throughout. A few hard shots take much of a batch's time, so batches should have thousands.
   *
   * <p><strong>Cancellation:</strong> stops between launches, which take a few milliseconds or one
   * iteration.
   *
   * <p><strong>Errors:</strong> {@link IllegalArgumentException} if a shot does not have a bit for
   * each of the model's detectors; those of any {@link Job}.
   */
  public Flux<Predictions> decode(DeviceScope device, Publisher<Shots> detections) {
    return Flux.defer(
        () -> {
          AtomicLong shots = new AtomicLong();
          return Flux.from(detections)
              .flatMapSequential(
                  batch -> decode(device, batch, shots.getAndAdd(batch.count())),
                  BATCHES_AT_ONCE,
                  1);
        });
  }

  /**
   * Decodes shots that are on the device, as a step of a job.
   *
   * @param detections at least {@code count} shots, laid out as {@link Shots} are
   * @param firstShot the number of the first of them
   */
  public Step decode(Job job, DeviceBuffer<long[]> detections, int count, long firstShot) {
    long words = (long) count * Shots.wordsPerShot(model.detectors());
    if (count < 0 || words > detections.length()) {
      throw new IllegalArgumentException(
          "%s longs do not hold %s shots of %s detectors."
              .formatted(detections.length(), count, model.detectors()));
    }
    if (Math.max(count, Math.max(words, predictionWords(count))) > 1 << 30) {
      throw new IllegalArgumentException(
          "%s shots take over 2^30 longs. Decode them in smaller batches.".formatted(count));
    }
    Step step =
        new Step(job.scratch(LONG, predictionWords(count)), job.scratchUninitialized(LONG, count));
    if (count > 0) {
      job.fill(step.unconverged(), 0, count, 1);
      relay.decode(
          job,
          settings,
          new Relay.Batch(count, firstShot, detections, step.predictions(), step.unconverged()));
    }
    return step;
  }

  /** Returns the memory that a step of so many shots takes, apart from their detection events. */
  public long peakBytes(DeviceInfo device, int count) {
    return relay.bytes(device, count) + Long.BYTES * (predictionWords(count) + count);
  }

  /** Estimates the work of so many shots, for {@link io.kernelflux.Devices#openFor}. */
  public Demand demand(long shots) {
    double seconds = SECONDS_FOR_A_SHOT_AND_EDGE * relay.size() * shots;
    return Demand.ofLaunches(seconds, 0);
  }

  private Mono<Predictions> decode(DeviceScope device, Shots detections, long firstShot) {
    int count = detections.count();
    return device.submit(
        job -> {
          if (count > 0 && detections.width() != model.detectors()) {
            throw new IllegalArgumentException(
                "The model has %s detectors, but a shot has %s bits."
                    .formatted(model.detectors(), detections.width()));
          }
          DeviceBuffer<long[]> events = job.scratchUninitialized(LONG, detections.words().length);
          job.writeWithoutCopy(events, 0, detections.words());
          Step step = decode(job, events, count, firstShot);
          Supplier<long[]> flips = job.read(step.predictions(), 0, (int) predictionWords(count));
          Supplier<long[]> unconverged = job.read(step.unconverged(), 0, count);
          return () ->
              new Predictions(
                  new Shots(count, model.observables(), flips.get()),
                  new Shots(count, 1, unconverged.get()));
        });
  }

  private long predictionWords(int count) {
    return (long) count * Shots.wordsPerShot(model.observables());
  }

  private static int requireSetting(int value, String what) {
    if (value < 1 || value > MAX_SETTING) {
      throw new IllegalArgumentException(
          "The number of %s is from 1 to a million, not %s.".formatted(what, value));
    }
    return value;
  }
}
