package io.kernelflux.qec;

import io.kernelflux.Demand;
import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.Devices;
import io.kernelflux.Job;
import io.kernelflux.qec.internal.frames.FrameProgram;
import io.kernelflux.qec.internal.frames.ReferenceShot;
import io.kernelflux.stabilizer.Circuit;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Samples a noisy circuit, by carrying a Pauli frame for each shot through it. Immutable, and tied
 * to no device.
 *
 * <pre>{@code
 * Flux<Detections> batches = Sampler.ofDetections(circuit).withSeed(7).sample(device, 1_000_000);
 * }</pre>
 *
 * <p>Shots are numbered from 0, and a shot depends only on the circuit, the seed and its number. So
 * it is the same on every device, in whichever batch it comes.
 *
 * @param <T> a batch of shots
 */
public final class Sampler<T> {
  /** One batch is computed while another is copied or consumed. */
  private static final int BATCHES_AHEAD = 2;

  /** Adds the steps that bring a batch from its frames to the host. */
  private interface Readout<T> {
    Supplier<T> read(Job job, FrameProgram.Frames frames, int count);
  }

  private final FrameProgram program;
  private final Function<Device, Mono<Readout<T>>> readout;
  private final long seed;
  private final ToIntFunction<DeviceInfo> batch;

  private Sampler(FrameProgram program, Function<Device, Mono<Readout<T>>> readout) {
    this(program, readout, ThreadLocalRandom.current().nextLong(), program::batchFor);
  }

  private Sampler(
      FrameProgram program,
      Function<Device, Mono<Readout<T>>> readout,
      long seed,
      ToIntFunction<DeviceInfo> batch) {
    this.program = program;
    this.readout = readout;
    this.seed = seed;
    this.batch = batch;
  }

  /**
   * Compiles a circuit to sample its measurements, with a random seed. Each subscription first runs
   * the circuit once without noise, on a tableau.
   *
   * @throws IllegalArgumentException if it is over a limit, or reads a record before the first
   */
  public static Sampler<Shots> ofMeasurements(Circuit circuit) {
    FrameProgram program = new FrameProgram(circuit, false);
    return new Sampler<>(
        program,
        device ->
            ReferenceShot.of(circuit, device)
                .map(program::referenceOf)
                .map(
                    reference ->
                        (job, frames, count) ->
                            read(job, frames.measurements(reference), count, program.width())));
  }

  /**
   * Compiles a circuit to sample its detectors and observables, with a random seed. One that is not
   * deterministic comes out at random, as in Stim.
   *
   * @throws IllegalArgumentException if it is over a limit, or reads a record before the first
   */
  public static Sampler<Detections> ofDetections(Circuit circuit) {
    FrameProgram program = new FrameProgram(circuit, true);
    Readout<Detections> readout =
        (job, frames, count) -> {
          Supplier<Shots> events = read(job, frames.detectors(), count, program.width());
          Supplier<Shots> flips = read(job, frames.observables(), count, program.observables());
          return () -> new Detections(events.get(), flips.get());
        };
    return new Sampler<>(program, device -> Mono.just(readout));
  }

  public Sampler<T> withSeed(long newSeed) {
    return new Sampler<>(program, readout, newSeed, batch);
  }

  /**
   * Sets the most shots in a batch. By default there are enough to keep the device busy. Shots are
   * drawn 512 at a time, so multiples of that waste nothing.
   */
  public Sampler<T> withBatch(int shots) {
    if (shots < 1) {
      throw new IllegalArgumentException("A batch needs at least one shot, not " + shots + ".");
    }
    return new Sampler<>(
        program, readout, seed, device -> Math.min(shots, program.mostShotsOn(device)));
  }

  /** What so many shots ask of a device, for {@link Devices#openFor}. */
  public Demand demandOf(long shots) {
    return program.demandOf(shots);
  }

  /** Samples the first shots; see {@link #sample(Device, long, long)}. */
  public Flux<T> sample(Device device, long shots) {
    return sample(device, 0, shots);
  }

  /**
   * Samples the shots from number {@code first} on, in order. It is at most two batches ahead of
   * demand, so memory does not grow with their number.
   *
   * <p><strong>Leases:</strong> none. <strong>Cancellation:</strong> stops between batches.
   *
   * <p><strong>Errors:</strong> {@link IllegalArgumentException} for a negative number; {@link
   * DeviceMemoryException} if the device cannot hold 512 shots.
   */
  public Flux<T> sample(Device device, long first, long shots) {
    if (first < 0 || shots < 0 || first + shots < 0) {
      return Flux.error(
          new IllegalArgumentException(
              "Cannot sample %d shots from number %d on.".formatted(shots, first)));
    }
    long end = first + shots;
    int size = batch.applyAsInt(device.info());
    Flux<Long> starts =
        Flux.fromStream(
            () -> Stream.iterate(first, at -> at < end, at -> at + Math.min(size, end - at)));
    return readout
        .apply(device)
        .flatMapMany(
            reader ->
                starts.flatMapSequential(
                    at -> draw(device, reader, at, (int) Math.min(size, end - at)),
                    BATCHES_AHEAD,
                    1));
  }

  private Mono<T> draw(Device device, Readout<T> reader, long first, int count) {
    return device.submit(job -> reader.read(job, program.carry(job, seed, first, count), count));
  }

  private static Supplier<Shots> read(Job job, DeviceBuffer<long[]> shots, int count, int width) {
    Supplier<long[]> words = job.read(shots, 0, count * Shots.wordsPerShot(width));
    return () -> new Shots(count, width, words.get());
  }
}
