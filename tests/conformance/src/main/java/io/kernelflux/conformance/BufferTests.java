package io.kernelflux.conformance;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Job;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

interface BufferTests extends OnDevice {
  String EACH_TYPE = "io.kernelflux.conformance.Elements#ofEachType";

  @ParameterizedTest
  @MethodSource(EACH_TYPE)
  default <A> void aNewBufferIsZerosEvenInReusedMemory(Elements<A> of) {
    finish(await(device().upload(of.type(), of.array(1, 2, 3))).close());

    Mono<A> fresh = device().using(s -> s.allocate(of.type(), 3).flatMap(DeviceBuffer::read));

    assertThat(await(fresh)).isEqualTo(of.array(0, 0, 0));
  }

  @ParameterizedTest
  @MethodSource(EACH_TYPE)
  default <A> void rangedOperationsTouchOnlyTheirRange(Elements<A> of) {
    DeviceBuffer<A> buffer = upload(of.type(), of.array(1, 2, 3, 4, 5, 6, 7));

    finish(buffer.write(1, of.array(8, 9)));
    finish(buffer.fill(4, 2, of.number(10)));

    assertThat(await(buffer.read())).isEqualTo(of.array(1, 8, 9, 4, 10, 10, 7));
    assertThat(await(buffer.read(2, 3))).isEqualTo(of.array(9, 4, 10));
  }

  @ParameterizedTest
  @MethodSource(EACH_TYPE)
  default <A> void copiesGoBetweenBuffersAndWithinOne(Elements<A> of) {
    DeviceBuffer<A> source = upload(of.type(), of.array(1, 2, 3, 4));
    DeviceBuffer<A> target = upload(of.type(), of.array(5, 6, 7, 8, 9));

    finish(source.copyTo(1, target, 2, 2));
    finish(source.copyTo(0, source, 2, 2));

    assertThat(await(target.read())).isEqualTo(of.array(5, 6, 2, 3, 9));
    assertThat(await(source.read())).isEqualTo(of.array(1, 2, 1, 2));
  }

  @ParameterizedTest
  @MethodSource(EACH_TYPE)
  default <A> void emptyBuffersAndRangesAreAllowed(Elements<A> of) {
    DeviceBuffer<A> empty = upload(of.type(), of.array());
    DeviceBuffer<A> one = upload(of.type(), of.array(1));

    finish(Mono.when(empty.fill(0), one.write(1, of.array()), empty.copyTo(0, one, 1, 0)));

    assertThat(await(empty.read())).isEqualTo(of.array());
    assertThat(await(one.read(1, 0))).isEqualTo(of.array());
    assertThat(await(one.read())).isEqualTo(of.array(1));
  }

  /** Around the largest queued transfers, and over several staging chunks of 4 MiB. */
  @ParameterizedTest
  @ValueSource(ints = {4095, 4096, 4097, 8192, 8193, 524_288, 1_600_001})
  default void transfersOfAnySizeArriveWholeAndInOrder(int length) {
    long[] values = new SplittableRandom(length).longs(length).toArray();
    long[] expected = new long[length + 5];
    Arrays.fill(expected, 7);
    System.arraycopy(values, 0, expected, 3, length);
    expected[4] = 9;

    Mono<long[]> result =
        device()
            .submit(
                job -> {
                  DeviceBuffer<long[]> buffer = job.scratch(LONG, length + 5L);
                  job.fill(buffer, 0, buffer.length(), 7);
                  job.write(buffer, 3, values);
                  job.fill(buffer, 4, 1, 9);
                  return job.read(buffer, 1, length + 4);
                });

    assertThat(Arrays.mismatch(await(result), 0, length + 4, expected, 1, length + 5))
        .as("the first wrong element")
        .isEqualTo(-1);
  }

  @Test
  default void floatingPointBitsSurvive() {
    float[] odd = {-0f, Float.MIN_VALUE, Float.NaN, Float.NEGATIVE_INFINITY};
    DeviceBuffer<double[]> doubles = upload(DOUBLE, new double[2]);

    finish(doubles.fill(-0.0));

    assertThat(await(upload(FLOAT, odd).read())).isEqualTo(odd);
    assertThat(await(doubles.read())).isEqualTo(new double[] {-0.0, -0.0});
  }

  @ParameterizedTest
  @CsvSource({"-1, 1", "3, 1", "2, 2", "4, 0", "0, -1", "9223372036854775807, 2"})
  default void aBadRangeIsSignalledAndChangesNothing(long offset, int length) {
    DeviceBuffer<int[]> buffer = ints(1, 2, 3);
    DeviceBuffer<int[]> other = ints(4, 5, 6);

    for (Mono<?> bad :
        List.of(
            buffer.read(offset, length),
            buffer.fill(offset, length, 0),
            buffer.write(offset, new int[length < 0 ? 4 : length]),
            buffer.copyTo(offset, other, 0, length),
            other.copyTo(0, buffer, offset, length))) {
      StepVerifier.create(bad).verifyError(IndexOutOfBoundsException.class);
    }

    assertThat(await(buffer.read())).containsExactly(1, 2, 3);
    assertThat(await(other.read())).containsExactly(4, 5, 6);
  }

  @Test
  default void aBadStepStopsItsJobBeforeAnyStepRuns() {
    DeviceBuffer<int[]> buffer = ints(1, 2, 3);
    DeviceBuffer<int[]> foreign = await(openAnother(DeviceOptions.defaults()).allocate(INT, 3));
    List<Consumer<Job>> badSteps =
        List.of(
            job -> job.copy(buffer, 0, buffer, 1, 2),
            job -> job.copy(foreign, 0, buffer, 0, 3),
            job -> job.fill(buffer, 0, 3, 0.5),
            job -> job.fill(buffer, 0, 3, 1L << 40),
            job -> job.allocate(INT, -1));

    for (Consumer<Job> bad : badSteps) {
      Consumer<Job> clear = job -> job.fill(buffer, 0, 3, 0);
      StepVerifier.create(device().execute(clear.andThen(bad)))
          .verifyError(IllegalArgumentException.class);
    }

    assertThat(await(buffer.read())).containsExactly(1, 2, 3);
  }

  @ParameterizedTest
  @MethodSource(EACH_TYPE)
  default <A> void scratchIsZerosWhereItWasNotWritten(Elements<A> of) {
    finish(await(device().upload(of.type(), of.array(1, 2, 3))).close());

    Mono<A> partlyWritten =
        device()
            .submit(
                job -> {
                  DeviceBuffer<A> scratch = job.scratch(of.type(), 3);
                  job.write(scratch, 1, of.array(7));
                  return job.read(scratch, 0, 3);
                });

    assertThat(await(partlyWritten)).isEqualTo(of.array(0, 7, 0));
  }

  @Test
  default void aKernelFindsZerosInScratchThatAnotherJobHasUsed() {
    Mono<int[]> increased =
        device()
            .submit(
                job -> {
                  DeviceBuffer<int[]> scratch = job.scratch(INT, 2);
                  job.launch(Kernels.affine(scratch, 1, 5));
                  return job.read(scratch, 0, 2);
                });

    assertThat(await(increased.then(increased))).containsExactly(5, 5);
  }

  /** The second length is too long for a stream. */
  @ParameterizedTest
  @ValueSource(ints = {2, 40_000})
  default void anArrayMayBeRefilledOnceItsUploadOrWriteIsSubscribed(int length) {
    int[] values = new int[length];
    DeviceBuffer<int[]> clock = ints(0, 0);
    DeviceBuffer<int[]> written = upload(INT, values);
    Mono<DeviceBuffer<int[]>> uploaded;
    try (Running unused = Running.on(clock)) {
      Arrays.fill(values, 1);
      uploaded =
          Waits.begin(
              device()
                  .submit(
                      job -> {
                        job.fill(clock, 0, 2, 0); // Waits for the loop.
                        DeviceBuffer<int[]> buffer = job.upload(INT, values);
                        Arrays.fill(values, 2);
                        job.write(written, 0, values);
                        return () -> buffer;
                      }));
      Arrays.fill(values, 3);
    }

    Mono<int[]> contents = Mono.usingWhen(uploaded, DeviceBuffer::read, DeviceBuffer::close);
    assertThat(await(contents)).containsOnly(1);
    assertThat(await(written.read())).containsOnly(2);
  }

  @Test
  default void anArrayThatIsHandedOverIsNeverWrittenTo() {
    int[] values = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};

    Mono<int[]> doubled =
        device()
            .using(
                scope ->
                    scope
                        .uploadWithoutCopy(INT, values)
                        .delayUntil(x -> x.writeWithoutCopy(0, new int[] {50}))
                        .delayUntil(x -> device().launch(Kernels.affine(x, 2, 0)))
                        .flatMap(x -> x.read(0, 2)));

    assertThat(await(doubled)).containsExactly(100, 4);
    assertThat(values).startsWith(1, 2);
  }
}
