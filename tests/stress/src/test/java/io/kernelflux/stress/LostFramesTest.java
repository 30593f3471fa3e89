package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceScope;
import io.kernelflux.testkit.TestDevice;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;
import reactor.test.util.TestLogger;
import reactor.util.Loggers;

/** Streams of more buffers than the device has room for, through operators that drop them. */
class LostFramesTest {
  private static final int ROOM = 10;
  private static final int FRAMES = 18;
  private static final int[] FRAME = new int[100];

  /** Closes only some frames, if any. */
  interface Operator extends Function<Flux<DeviceBuffer<int[]>>, Flux<?>> {}

  private final TestDevice kit =
      TestDevice.open(DeviceOptions.defaults().withMemoryLimit(ROOM * 400));
  private final Device device = kit.device();

  @AfterEach
  void closeDevice() {
    result(device.close());
    kit.close();
  }

  static List<Named<Operator>> operators() {
    return List.of(
        named("onBackpressureDrop", frames -> dropAll(frames)),
        named("combineLatest", frames -> Flux.combineLatest(frames, Mono.just(1), (a, b) -> b)),
        named("zip", frames -> Flux.zip(frames, Flux.range(0, FRAMES), (a, b) -> b)),
        named("timeout", frames -> frames.timeout(Await.PATIENCE)),
        named(
            "publishOn",
            frames -> frames.publishOn(Schedulers.parallel()).concatMap(DeviceBuffer::close)));
  }

  @ParameterizedTest
  @MethodSource("operators")
  void aStreamInAScopeOutlastsItsRoom(Operator operator) {
    result(device.usingMany(scope -> operator.apply(frames(scope))).then());

    assertThat(device.statistics().bytesUploaded()).isEqualTo(FRAMES * 400);
  }

  @Test
  void soDoesOneInASectionOrAReservationOrOfConcurrentUploads() {
    result(device.usingMany(s -> device.exclusivelyMany(List.of(), dropAll(frames(s)))).then());
    result(device.usingMany(ROOM * 400, scope -> dropAll(frames(scope))).then());
    result(device.using(s -> Flux.range(0, FRAMES).flatMap(i -> s.upload(INT, FRAME)).then()));

    assertThat(device.statistics().bytesUploaded()).isEqualTo(3 * FRAMES * 400);
  }

  @Test
  void oneOutsideAScopeGetsOneWarning() {
    TestLogger log = new TestLogger();
    Loggers.useCustomLoggers(name -> log);
    try {
      result(dropAll(frames(device)).then());
    } finally {
      Loggers.resetLoggerFactory();
    }

    assertThat(log.getErrContent())
        .containsOnlyOnce("100 ints on device \"test\" was never closed");
  }

  @Test
  void aDiscardHookFreesEachAtOnce() {
    Flux<?> stream =
        dropAll(frames(device))
            .doOnDiscard(DeviceBuffer.class, dropped -> dropped.close().subscribe());

    result(stream.then());

    assertThat(device.memory().peak()).isEqualTo(400);
  }

  @Test
  void anUploadWaitsForAFrameThatIsHeldInAQueue() {
    List<DeviceBuffer<int[]>> queue = result(device.upload(INT, FRAME).repeat(9).collectList());
    CompletableFuture<DeviceBuffer<int[]>> next = device.upload(INT, FRAME).toFuture();

    queue.get(0).close().subscribe();

    assertThat(result(next).length()).isEqualTo(100);
    assertThat(result(queue.get(1).read())).hasSize(100);
  }

  private static Flux<DeviceBuffer<int[]>> frames(DeviceScope scope) {
    return scope.upload(INT, FRAME).repeat(FRAMES - 1);
  }

  /** Behind a consumer that is stuck on the first frame until the last has come. */
  private static Flux<?> dropAll(Flux<DeviceBuffer<int[]>> frames) {
    Sinks.Empty<Void> ended = Sinks.empty();
    return frames
        .doOnTerminate(ended::tryEmitEmpty)
        .onBackpressureDrop()
        .concatMap(first -> first.close().then(ended.asMono()));
  }
}
