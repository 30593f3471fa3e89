package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.INT;
import static jcuda.driver.CUresult.CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Replay;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.simulator.OnSimulator;
import io.kernelflux.simulator.Simulator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The calls that capture and replay make. */
@OnSimulator
class GraphsTest {
  private final Simulator simulator = Simulator.get();
  private Driver driver;
  private Stream stream;
  private Program program;
  private Memory x;

  @BeforeEach
  void open() {
    driver = Fixtures.openFirstDevice();
    stream = driver.streams().get(0);
    program = driver.compile(Fixtures.append());
    x = driver.allocate(INT, 1);
    driver.write(x, 0, Fixtures.all(0));
  }

  @AfterEach
  void close() {
    x.free();
    program.unload();
    driver.close();
  }

  @Test
  void capturedLaunchesRunOnlyWhenReplayedOnAnyStreamAndNothingWaits() {
    simulator.logCalls();
    Replay replay = stream.capture(this::launchTwice);
    assertThat(simulator.unfinishedStreams()).isZero();
    replay.enqueueOn(stream);
    assertThat(simulator.calls()).noneMatch(call -> call.endsWith("Synchronize"));
    Fixtures.finish(stream);

    replay.enqueueOn(driver.streams().get(1));
    replay.release();
    Fixtures.finish(driver.streams().get(1));

    assertThat(Fixtures.firstInt(driver, x)).isEqualTo(70_81_70_81);
  }

  @Test
  void aStreamThatCanBeLentIsNeverTheOneCaptured() {
    List<Object> lendable = driver.streams().stream().map(Stream::handle).toList();

    stream.capture(into -> assertThat(into.handle()).isNotIn(lendable)).release();
  }

  @Test
  void anythingThrownDuringACaptureEndsIt() {
    Error failure = new StackOverflowError();
    Consumer<Stream> failing =
        into -> {
          launchTwice(into);
          throw failure;
        };

    assertThatThrownBy(() -> stream.capture(failing)).isSameAs(failure);
    assertNothingRanAndCaptureWorksAgain();
  }

  @Test
  void aCaptureIsDeclinedWhileTheContextIsWaitedFor() {
    Captures.excludeDuring(
        () ->
            assertThat(
                    CompletableFuture.supplyAsync(() -> stream.capture(this::launchTwice)).join())
                .isNull());

    assertNothingRanAndCaptureWorksAgain();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCaptureSpoiltAtAnyPointIsDeclined(boolean jcudaThrows) {
    JCudaDriver.setExceptionsEnabled(jcudaThrows);
    // After the call that begins it come two launches and the call that ends it.
    for (int spared = 1; spared <= 3; spared++) {
      simulator.failCalls(spared, 1, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);

      assertThat(stream.capture(this::launchTwice)).isNull();
      assertNothingRanAndCaptureWorksAgain();
    }
  }

  private void assertNothingRanAndCaptureWorksAgain() {
    Replay replay = stream.capture(this::launchTwice);
    assertThat(replay).isNotNull();
    replay.release();
    Fixtures.finish(stream);
    assertThat(Fixtures.firstInt(driver, x)).isZero();
  }

  private void launchTwice(Stream into) {
    into.launch(program.bind(1, List.of(x, 7)), 0);
    into.launch(program.bind(2, List.of(x, 8)), 1);
  }
}
