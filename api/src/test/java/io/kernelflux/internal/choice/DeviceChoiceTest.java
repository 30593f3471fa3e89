package io.kernelflux.internal.choice;

import static io.kernelflux.LoopStrategy.HOST_ASYNC;
import static io.kernelflux.LoopStrategy.NATIVE_BARRIER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.kernelflux.Demand;
import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceInfo.Type;
import io.kernelflux.DeviceOptions;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.device.Discovery;
import io.kernelflux.internal.device.Discovery.Found;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class DeviceChoiceTest {
  private static final long GIB = 1L << 30;
  private static final DeviceOptions UNLIMITED = DeviceOptions.defaults();
  private static final DeviceInfo JVM = device("jvm", Type.JVM, 2, 4 * GIB, HOST_ASYNC);
  private static final List<Found> MACHINE =
      List.of(
          new Found(JVM, true, "1.0"),
          new Found(device("cuda:0", Type.GPU, 20, GIB, NATIVE_BARRIER, HOST_ASYNC), true, "1.0"),
          new Found(device("opencl:0", Type.GPU, 8, 2 * GIB, HOST_ASYNC), false, "1.0"),
          new Found(device("opencl:1", Type.CPU, 64, 16 * GIB, HOST_ASYNC), true, "1.0"));
  private static final Demand LONG_JOB = Demand.of(10, 0.1);
  private static final Gate ALL_PASSED = new Gate(gpu -> true, warning -> fail(warning));

  private final List<String> warnings = new ArrayList<>();

  @Test
  void aJobThatEndsBeforeAGpuStartsLoadsNoDriver() {
    assertStaysOn(JVM, Demand.of(1, 0));
  }

  @Test
  void soDoesALongJobThatAGpuWouldNotShortenEnough() {
    assertStaysOn(JVM, Demand.of(10, 9));
    assertStaysOn(JVM, Demand.ofLaunches(10, 1e7));
    assertStaysOn(JVM, LONG_JOB.transferring(1e11));
    assertStaysOn(device("jvm", Type.JVM, 32, GIB, HOST_ASYNC), LONG_JOB);
  }

  @Test
  void aLongJobPrefersAGpuAndNeverADriverForTheCpu() {
    assertThat(rank(LONG_JOB)).containsExactly("cuda:0", "opencl:0", "jvm", "opencl:1");
  }

  @Test
  void shortJobsAddUp() {
    assertThat(rank(Demand.of(1, 0).then(Demand.of(1, 0)))).startsWith("cuda:0");
  }

  @Test
  void aJobThatMayNeedDoubleSkipsADeviceWithoutIt() {
    assertThat(rank(LONG_JOB.needingDouble())).containsExactly("cuda:0", "jvm", "opencl:1");
    assertThat(rank(Demand.UNKNOWN)).containsExactly("cuda:0", "jvm", "opencl:1");
  }

  @Test
  void aJobSkipsDevicesWithoutRoom() {
    assertThat(rank(LONG_JOB.taking(3 * GIB, GIB))).containsExactly("jvm", "opencl:1");
    assertThat(rank(Demand.of(0, 0).taking(8 * GIB, GIB))).containsExactly("opencl:1");
    assertThat(rank(LONG_JOB.taking(20 * GIB, GIB))).isEmpty();
  }

  @Test
  void evenAShortJobGoesWhereItsStrategyIs() {
    assertThat(rank(Demand.of(0, 0).drivenBy(NATIVE_BARRIER))).containsExactly("cuda:0");
  }

  @Test
  void aGpuThatHasNotPassedItsCheckIsPassedOverAloud() {
    assertThat(new DeviceChoice(LONG_JOB, UNLIMITED).rank(JVM, () -> MACHINE, passed("opencl:0")))
        .containsExactly("opencl:0", "jvm", "opencl:1");

    assertThat(warnings).singleElement().asString().contains("devices --check cuda:0");
  }

  @Test
  void nothingIsSaidOfAGpuThatWouldNotHaveBeenTaken() {
    DeviceChoice choice = new DeviceChoice(LONG_JOB, UNLIMITED);

    assertThat(choice.rank(JVM, () -> MACHINE, passed("cuda:0")))
        .containsExactly("cuda:0", "jvm", "opencl:1");
    assertThat(choice.pool(JVM, () -> MACHINE, passed("cuda:0"))).containsExactly("cuda:0", "jvm");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aPoolHasOnlyGpusThatHavePassed() {
    assertThat(new DeviceChoice(LONG_JOB, UNLIMITED).pool(JVM, () -> MACHINE, passed("none")))
        .containsExactly("jvm");

    assertThat(warnings).hasSize(2);
  }

  @Test
  void aDeviceThatDoesNotOpenIsPassedOver() {
    Mono<Device> opening = Discovery.openFirst(() -> List.of("cuda:99"), UNLIMITED);

    StepVerifier.create(Mono.usingWhen(opening, open -> Mono.just(open.info().id()), Device::close))
        .expectNext("jvm")
        .verifyComplete();
  }

  private Gate passed(String id) {
    return new Gate(gpu -> gpu.info().id().equals(id), warnings::add);
  }

  private static void assertStaysOn(DeviceInfo jvm, Demand demand) {
    assertThat(
            new DeviceChoice(demand, UNLIMITED)
                .rank(jvm, () -> fail("It loaded the drivers."), ALL_PASSED))
        .containsExactly("jvm");
  }

  private static List<String> rank(Demand demand) {
    return new DeviceChoice(demand, UNLIMITED).rank(JVM, () -> MACHINE, ALL_PASSED);
  }

  private static DeviceInfo device(
      String id, Type type, int processors, long memory, LoopStrategy... strategies) {
    return new DeviceInfo(id, id, type, processors, memory, memory, List.of(strategies));
  }
}
