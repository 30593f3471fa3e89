package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Await.until;
import static io.kernelflux.stress.Kernels.add;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Kernel;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import io.kernelflux.Recording;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

class ReplayTest {
  /** Counts iterations in state[0], and in state[1] those that were told a wrong number. */
  private static final Kernel COUNT =
      Kernel.of(
          """
          KERNEL void count(INOUT(int) state, int last) {
            if (state[INDEX] != ITERATION) { state[1] += 1; }
            state[0] += 1;
            if (ITERATION == last) { STOP; }
          }""");

  /** Chunks are sized by time, so only a loop this long is sure to reach the size of a graph. */
  private static final int LONG = 200_000;

  private final CapturingDriver driver = new CapturingDriver();
  private final Device device = driver.open();
  private final DeviceBuffer<int[]> state = result(device.allocate(INT, 2));

  @AfterEach
  void closeDevice() {
    result(device.close());
    driver.assertEachGraphReleasedOnce();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 31})
  void aLongLoopCountsUpToItsBound(int extra) {
    assertRuns(LONG + extra, counting(LONG + extra, -1));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 15, 31})
  void aLongLoopStopsInsideAReplay(int extra) {
    assertRuns(LONG + extra + 1, counting(Integer.MAX_VALUE, LONG + extra));
  }

  @Test
  void aCancelledLoopReleasesItsGraph() {
    Disposable loop = device.run(counting(Integer.MAX_VALUE, -1)).subscribe();
    until(() -> !driver.graphs().isEmpty());

    loop.dispose();

    assertThat(result(state.read())[1]).isZero();
    driver.assertEachGraphReleasedOnce();
  }

  @Test
  void aRecordingIsCapturedOnceAndReleasedWithItsBuffer() {
    result(device.replay(Recording.of(add(state, 1), add(state, 2))).repeat(9).then());

    assertThat(result(state.read())).containsOnly(30);
    assertThat(driver.graphs()).singleElement().matches(graph -> graph.replays.get() == 9);
    result(state.close());
    driver.assertEachGraphReleasedOnce();
  }

  @Test
  void onlySoManyRecordingsStayCaptured() {
    List<Recording> recordings =
        IntStream.range(0, 200).mapToObj(i -> Recording.of(add(state, 1))).toList();

    result(Flux.fromIterable(recordings).concatMap(each -> device.replay(each).repeat(1)).then());

    assertThat(driver.graphs()).filteredOn(graph -> graph.releases.get() == 0).hasSize(64);
    result(device.replay(recordings.get(0)));
    assertThat(result(state.read())).containsOnly(401);
  }

  private Loop counting(int bound, int last) {
    return Loop.upTo(bound, COUNT.over(1).with(state, last)).withStrategy(LoopStrategy.HOST_ASYNC);
  }

  private void assertRuns(int iterations, Loop loop) {
    assertThat(result(device.run(loop))).isEqualTo(iterations);
    assertThat(result(state.read())).containsExactly(iterations, 0);
    assertThat(driver.graphs()).singleElement().matches(graph -> graph.replays.get() > 1);
  }
}
