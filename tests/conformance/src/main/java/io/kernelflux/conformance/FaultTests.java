package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.begin;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.Kernel;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import io.kernelflux.Recording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Mono;

/** A wrong index or a division by zero fails its own job, in the same words on every device. */
interface FaultTests extends OnDevice {
  Kernel FAULTY =
      Kernel.of(
              """
              FUNCTION int at(IN(int) values, long i) { return values[i]; }
              KERNEL void faulty(int kind, int i, INOUT(int) x) {
                  SHARED(int, shared, 3);
                  ARRAY(int, own, 2);
                  if (LANE == 1 && kind == 1) x[i] = 7;
                  if (LANE == 1 && kind == 2) shared[i] = 7;
                  if (LANE == 1 && kind == 3) own[i] = 7;
                  if (LANE == 1 && kind == 4) x[0] = at(x, (long) i << 32);
                  if (LANE == 1 && kind == 5) x[0] = 7 % i;
                  if (LANE == 1 && kind == 6) atomicAdd(x, i, 7);
                  if (LANE == 1 && kind == 7) for (int j = 0; x[j] == 0; j++) {}
                  BARRIER;
                  while (kind == 8 && x[i] == 0) { BARRIER; i++; }
                  for (int j = 0; j <= (LANE == 1 && kind == 9 ? 4 : -1); j++) x[3 + j * i] = 0;
                  for (boolean more = kind == 10; more; ) more = groupMax(LANE == 1 ? x[i] : 0) == 0;
                  for (int j = 0; j <= (LANE == 1 && kind == 11 ? 1 : -1); j++) x[i - j * i] = 0;
              }""")
          .withLanes(2);

  @ParameterizedTest
  @CsvSource({
    "1, 4, kernel:5: index 4 out of bounds for length 4",
    "1, -1, kernel:5: index -1 out of bounds for length 4",
    "2, 3, kernel:6: index 3 out of bounds for length 3",
    "3, 2, kernel:7: index 2 out of bounds for length 2",
    "4, 1, kernel:1: index 4294967296 out of bounds for length 4",
    "5, 0, kernel:9: integer division by zero",
    "6, 2000000000, kernel:10: index 2000000000 out of bounds for length 4",
    "7, 0, kernel:11: index 4 out of bounds for length 4",
    "8, 0, kernel:13: index 4 out of bounds for length 4",
    "9, -1, kernel:14: index -1 out of bounds for length 4",
    "9, 1073741824, kernel:14: index 1073741827 out of bounds for length 4",
    "10, 4, kernel:15: index 4 out of bounds for length 4",
    "11, -1, kernel:16: index -1 out of bounds for length 4",
    "11, 4, kernel:16: index 4 out of bounds for length 4"
  })
  default void aFaultNamesItsPlaceAndSparesTheJobsAroundIt(int kind, int index, String words) {
    DeviceBuffer<int[]> x = ints(0, 0, 0, 0);
    DeviceBuffer<int[]> y = ints(0, 0, 0, 0);

    Mono<Void> before = begin(device().launch(FAULTY.groups(1).with(1, 0, y)));
    Mono<Void> faulty = begin(device().launch(FAULTY.groups(1).with(kind, index, x)));
    Mono<Void> after = begin(device().launch(FAULTY.groups(1).with(1, 3, y)));

    assertThatThrownBy(() -> finish(faulty))
        .isInstanceOf(DeviceException.class)
        .hasMessage("Kernel faulty failed at " + words + ".");
    finish(before.then(after));
    assertThat(await(y.read())).containsExactly(7, 0, 0, 7);
    assertThatThrownBy(() -> await(x.read())).isInstanceOf(DeviceException.class);
  }

  @Test
  default void aFaultEndsAKernelThatHasNoOtherEnd() {
    Kernel run = Kernel.of("KERNEL void run(OUT(int) x) { for (int i = INDEX; ; i++) x[i] = 1; }");

    assertThatThrownBy(() -> finish(device().launch(run.over(1).with(ints(0, 0)))))
        .hasMessageContaining("index 2 out of bounds");
  }

  @Test
  default void aFaultEndsALoopUnderEveryStrategy() {
    Kernel walk = Kernel.of("KERNEL void walk(INOUT(int) x) { x[ITERATION + INDEX] = 1; }");
    for (LoopStrategy strategy : device().info().strategies()) {
      Loop endless =
          Loop.upTo(Integer.MAX_VALUE, walk.over(1).with(ints(new int[70]))).withStrategy(strategy);

      assertThatThrownBy(() -> await(device().run(endless)))
          .hasMessage("Kernel walk failed at kernel:1: index 70 out of bounds for length 70.");
    }
  }

  @Test
  default void aRecordingFailsOnlyTheReplaysThatFault() {
    Kernel gather =
        Kernel.of("KERNEL void gather(IN(int) from, OUT(int) x) { x[INDEX] = from[from[0]]; }");
    DeviceBuffer<int[]> from = ints(0, 5);
    DeviceBuffer<int[]> x = ints(0);
    Recording recording = Recording.of(gather.over(1).with(from, x));
    for (int index : new int[] {1, 1, 1, 2, 2, 1}) {
      Mono<Void> replay =
          from.write(0, new int[] {index})
              .then(x.write(0, new int[1]))
              .then(device().replay(recording));

      if (index == 1) {
        assertThat(await(replay.then(x.read()))).containsExactly(5);
      } else {
        assertThatThrownBy(() -> finish(replay)).hasMessageContaining("index 2 out of bounds");
      }
    }
  }
}
