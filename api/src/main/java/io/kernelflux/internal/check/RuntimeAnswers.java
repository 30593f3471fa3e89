package io.kernelflux.internal.check;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.internal.check.KnownAnswers.requireEqual;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import io.kernelflux.Recording;
import io.kernelflux.Reductions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import reactor.core.publisher.Mono;

/** What every pipeline stands on: transfers, reductions, recordings and each loop strategy. */
final class RuntimeAnswers implements KnownAnswers {
  /** Each index reads what a distant group wrote in the phase before. */
  private static final String MIRROR =
      """
      KERNEL void mirror(int n, int last, IN(int) from, OUT(int) to) {
          to[INDEX] = from[n - 1 - INDEX] + 1;
          if (INDEX == 0 && ITERATION == last) STOP;
      }""";

  private static final int MIRRORED = 10_000;

  /** Enough for the host's strategies to replay a graph, where the device has graphs. */
  private static final int ITERATIONS = 400;

  /** Too long for a stream, and no multiple of a transfer's chunk. */
  private static final int TRANSFERRED = 600_011;

  @Override
  public String part() {
    return "runtime";
  }

  @Override
  public List<Test> testsFor(DeviceInfo device) {
    Kernel mirror = Kernel.of(MIRROR);
    List<Test> tests = new ArrayList<>();
    tests.add(new Test("transfers", false, RuntimeAnswers::transfer));
    tests.add(new Test("a sum", false, RuntimeAnswers::sum));
    tests.add(new Test("a recording", false, on -> mirror(on, mirror, RuntimeAnswers::replay)));
    for (LoopStrategy strategy : device.strategies()) {
      BiConsumer<Job, Launch[]> loop =
          (job, phases) -> job.loop(Loop.upTo(2 * ITERATIONS, phases).withStrategy(strategy));
      tests.add(new Test("a loop under " + strategy, false, on -> mirror(on, mirror, loop)));
    }
    return tests;
  }

  private static Mono<?> transfer(Device device) {
    long[] sent = LongStream.range(0, TRANSFERRED).map(i -> i << 33 | i).toArray();
    long[] expected = sent.clone();
    long filler = 0x1234_5678_9abc_def0L;
    Arrays.fill(expected, 1, 4, filler);
    System.arraycopy(expected, 0, expected, 10, 5);
    return device
        .<long[]>submit(
            job -> {
              DeviceBuffer<long[]> x = job.scratch(LONG, TRANSFERRED);
              job.writeWithoutCopy(x, 0, sent);
              job.fill(x, 1, 3, filler);
              job.copy(x, 0, x, 10, 5);
              return job.read(x, 0, TRANSFERRED);
            })
        .doOnNext(read -> requireNoMismatch(Arrays.mismatch(read, expected)));
  }

  private static Mono<?> sum(Device device) {
    return device
        .<Number>submit(
            job -> {
              DeviceBuffer<int[]> x = job.scratch(INT, TRANSFERRED);
              job.writeWithoutCopy(x, 0, IntStream.range(0, TRANSFERRED).toArray());
              return Reductions.sum(job, x);
            })
        .doOnNext(sum -> requireEqual("The sum", sum, TRANSFERRED * (TRANSFERRED - 1L) / 2));
  }

  private static void replay(Job job, Launch[] phases) {
    Recording recording = Recording.of(phases);
    for (int i = 0; i < ITERATIONS; i++) {
      job.replay(recording);
    }
  }

  /** The steps must mirror a ramp there and back, {@link #ITERATIONS} times. */
  private static Mono<?> mirror(Device device, Kernel mirror, BiConsumer<Job, Launch[]> steps) {
    int[] expected = IntStream.range(2 * ITERATIONS, 2 * ITERATIONS + MIRRORED).toArray();
    return device
        .<int[]>submit(
            job -> {
              DeviceBuffer<int[]> a = job.scratch(INT, MIRRORED);
              DeviceBuffer<int[]> b = job.scratch(INT, MIRRORED);
              job.writeWithoutCopy(a, 0, IntStream.range(0, MIRRORED).toArray());
              Launch there = mirror.over(MIRRORED).with(MIRRORED, -1, a, b);
              Launch back = mirror.over(MIRRORED).with(MIRRORED, ITERATIONS - 1, b, a);
              steps.accept(job, new Launch[] {there, back});
              return job.read(a, 0, MIRRORED);
            })
        .doOnNext(read -> requireNoMismatch(Arrays.mismatch(read, expected)));
  }

  private static void requireNoMismatch(int index) {
    if (index >= 0) {
      throw new IllegalStateException("Element " + index + " of the result is wrong.");
    }
  }
}
