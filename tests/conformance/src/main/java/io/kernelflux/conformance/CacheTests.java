package io.kernelflux.conformance;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.ElementType.INT;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.ConstantArray;
import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceStatistics;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import io.kernelflux.MemoryUsage;
import io.kernelflux.Recording;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;

/** The cache of constant arrays. */
interface CacheTests extends OnDevice {
  Kernel LOOK_UP =
      Kernel.of(
              """
          KERNEL void lookUp(IN(REAL) table, int first, INOUT(REAL) sum) {
              sum[INDEX] += table[first + INDEX];
          }""")
          .withPrecision(FLOAT);

  @Test
  default void aWarmLaunchUploadsNothing() {
    DeviceBuffer<float[]> sum = upload(FLOAT, new float[2]);
    Launch launch = lookUp(ConstantArray.of(FLOAT, new float[] {1, 2, 3}), 1, sum);
    DeviceStatistics statistics = device().statistics();
    long misses = statistics.constantCacheMisses();
    long hits = statistics.constantCacheHits();
    finish(device().launch(launch));
    long uploaded = statistics.bytesUploaded();

    finish(device().launch(launch).repeat(2).then());

    assertThat(await(sum.read())).containsExactly(8, 12);
    assertThat(statistics.bytesUploaded()).isEqualTo(uploaded);
    assertThat(statistics.constantCacheMisses() - misses).isOne();
    assertThat(statistics.constantCacheHits() - hits).isEqualTo(3);
  }

  @Test
  default void doublesAreRoundedForAKernelOfFloats() {
    DeviceBuffer<float[]> sum = upload(FLOAT, new float[2]);
    ConstantArray<double[]> table = ConstantArray.of(DOUBLE, new double[] {0.1, Math.PI});

    finish(device().launch(lookUp(table, 0, sum)));

    assertThat(await(sum.read())).containsExactly(0.1f, (float) Math.PI);
  }

  @Test
  default void anEmptyConstantIsAnArgumentLikeAnyOther() {
    Kernel first =
        Kernel.of(
            "KERNEL void first(int n, IN(int) table, OUT(int) x) { x[INDEX] = n > 0 ? table[0] : -1; }");
    DeviceBuffer<int[]> x = ints(0);

    finish(device().launch(first.over(1).with(0, ConstantArray.of(INT, new int[0]), x)));

    assertThat(await(x.read())).containsExactly(-1);
  }

  @Test
  default void aJobUploadsManyConstantsAtOnce() {
    DeviceBuffer<float[]> sum = upload(FLOAT, new float[1]);
    List<Launch> launches =
        IntStream.rangeClosed(1, 100).mapToObj(i -> lookUp(filled(i, i), i - 1, sum)).toList();

    finish(device().replay(Recording.of(launches)));

    assertThat(await(sum.read())).containsExactly(5050);
  }

  @UnderEachStrategy
  default void everyPartOfALoopMayReadAConstant(LoopStrategy strategy) {
    DeviceBuffer<float[]> sum = upload(FLOAT, new float[1]);
    Loop loop =
        Loop.upTo(5, lookUp(filled(1, 10), 0, sum))
            .withPrologue(lookUp(filled(1, 1), 0, sum))
            .withEpilogue(lookUp(filled(1, 100), 0, sum));

    finish(device().run(loop.withStrategy(strategy)).then());

    assertThat(await(sum.read())).containsExactly(151);
  }

  @Test
  default void aSmallCacheStaysWithinItsLimitAndRecordingsOutliveEvictions() {
    int limit = 300_000;
    Device small = openAnother(DeviceOptions.defaults().withConstantCacheLimit(limit));
    DeviceBuffer<float[]> sum = await(small.allocate(FLOAT, 1));
    Flux<Recording> recordings =
        Flux.fromIterable(
            IntStream.rangeClosed(1, 10)
                .mapToObj(i -> Recording.of(lookUp(filled(20_000 + i, i), 20_000 + i - 1, sum)))
                .toList());

    for (Recording recording : recordings.repeat(1).toIterable()) {
      finish(small.replay(recording).repeat(2).then());
      assertThat(small.memory().cached()).isLessThanOrEqualTo(limit);
    }

    assertThat(await(sum.read())).containsExactly(2 * 3 * 55);
    assertThat(small.statistics().constantCacheMisses()).isEqualTo(20);
  }

  @Test
  default void copiesGiveWayToABufferAndGoWithTheDevice() {
    int limit = 1 << 20;
    Device small = openAnother(DeviceOptions.defaults().withMemoryLimit(limit));
    ConstantArray<float[]> table = filled(limit / 16, 1);
    Runnable use =
        () -> finish(small.execute(job -> job.launch(lookUp(table, 0, job.scratch(FLOAT, 1)))));
    use.run();
    assertThat(small.memory().cached()).isEqualTo(limit / 4);

    DeviceBuffer<int[]> all = await(small.allocate(INT, limit / 4));
    assertThat(small.memory()).isEqualTo(new MemoryUsage(limit, limit, 0, 0));

    finish(all.close());
    use.run();
    finish(small.close());
    assertThat(small.memory()).isEqualTo(new MemoryUsage(0, limit, 0, 0));
  }

  private static Launch lookUp(ConstantArray<?> table, int first, DeviceBuffer<float[]> sum) {
    return LOOK_UP.over(sum.length()).with(table.withPrecision(FLOAT), first, sum);
  }

  private static ConstantArray<float[]> filled(int length, float value) {
    return ConstantArray.computed(
        FLOAT,
        length,
        () -> {
          float[] values = new float[length];
          Arrays.fill(values, value);
          return values;
        });
  }
}
