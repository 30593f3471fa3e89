package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.Fixtures.kernel;
import static jcuda.driver.CUresult.CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Replay;
import io.kernelflux.internal.spi.Stream;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The calls that capture and replay make. No kernel runs. */
@OnStubDriver
class StubDriverGraphsTest {
  private StubCuda stub;
  private Driver driver;
  private Stream stream;
  private Program program;

  @BeforeEach
  void open() {
    stub = StubCuda.load();
    driver = Fixtures.openFirstDevice();
    stream = driver.streams().get(0);
    program = driver.compile(kernel("step", 32, ""));
    stub.setSignature("ii");
  }

  @AfterEach
  void close() {
    program.unload();
    driver.close();
  }

  @Test
  void capturedLaunchesRunOnlyWhenReplayedOnAnyStreamAndNothingWaits() {
    stub.forgetCalls();
    Replay replay = stream.capture(this::launchTwice);
    assertThat(stub.launchLog()).isEmpty();

    replay.enqueueOn(stream);
    replay.enqueueOn(driver.streams().get(1));
    replay.release();

    assertThat(stub.launchLog()).isEqualTo("step<<<1, 32>>> 7 0\nstep<<<2, 32>>> 8 1\n".repeat(2));
    assertThat(stub.unfinishedWork()).isEqualTo(2);
    assertThat(stub.calls()).noneMatch(call -> call.endsWith("Synchronize"));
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
  void aCaptureSpoiltAtAnyPointIsDeclined() {
    // After the call that begins it come two launches and the call that ends it.
    for (int spared = 1; spared <= 3; spared++) {
      stub.failCalls(spared, 1, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);

      assertThat(stream.capture(this::launchTwice)).isNull();
      assertNothingRanAndCaptureWorksAgain();
    }
  }

  private void assertNothingRanAndCaptureWorksAgain() {
    Replay replay = stream.capture(this::launchTwice);
    assertThat(replay).isNotNull();
    replay.release();
    assertThat(stub.launchLog()).isEmpty();
  }

  private void launchTwice(Stream into) {
    into.launch(program.bind(1, List.of(7)), 0);
    into.launch(program.bind(2, List.of(8)), 1);
  }
}
