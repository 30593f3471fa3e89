package io.kernelflux.internal.loop;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.LoopStrategy.ATOMIC_BARRIER;
import static io.kernelflux.LoopStrategy.AUTO;
import static io.kernelflux.LoopStrategy.HOST_ASYNC;
import static io.kernelflux.LoopStrategy.NATIVE_BARRIER;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceInfo.Type;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.kernel.Definitions;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class StrategyChoiceTest {
  private static final DeviceInfo JVM = device(Type.JVM, HOST_ASYNC, ATOMIC_BARRIER);
  private static final DeviceInfo CPU = device(Type.CPU, HOST_ASYNC, ATOMIC_BARRIER);
  private static final DeviceInfo GPU = device(Type.GPU, NATIVE_BARRIER, HOST_ASYNC);
  private static final int MANY = 1_000_000;

  private static final Kernel READ = Kernel.of("KERNEL void read(IN(int) x) { int v = x[INDEX]; }");
  private static final Launch SMALL = reading(100);
  private static final Launch OTHER_LANES = READ.withLanes(32).over(1).with(ints(1));

  @Test
  void theJvmTakesTheBarrierWhileEveryOperandIsSmall() {
    assertThat(auto(JVM, 1, SMALL)).isEqualTo(ATOMIC_BARRIER);
    assertThat(auto(JVM, MANY, SMALL, OTHER_LANES)).isEqualTo(ATOMIC_BARRIER);
    assertThat(auto(JVM, MANY, SMALL, reading(100_000))).isEqualTo(HOST_ASYNC);
  }

  @Test
  void theJvmTakesTheBarrierForWorkThatOneThreadDoes() {
    assertThat(auto(JVM, MANY, SMALL, READ.over(1).with(ints(100_000)))).isEqualTo(ATOMIC_BARRIER);
  }

  @Test
  void aDriverForTheCpuCompilesABarrierOnlyWhenThatIsSureToPay() {
    Launch stopping = Kernel.of("KERNEL void halt() { if (INDEX == 0) { STOP; } }").over(1).with();
    Launch inGroups = Kernel.of("KERNEL void nothing() {}").groups(1).with();

    assertThat(auto(CPU, MANY, SMALL, SMALL)).isEqualTo(ATOMIC_BARRIER);
    assertThat(auto(CPU, 10_000, SMALL, SMALL)).isEqualTo(HOST_ASYNC);
    assertThat(auto(CPU, MANY, SMALL, SMALL, SMALL)).isEqualTo(HOST_ASYNC);
    assertThat(List.of(stopping, inGroups, reading(100_000), OTHER_LANES))
        .allSatisfy(second -> assertThat(auto(CPU, MANY, SMALL, second)).isEqualTo(HOST_ASYNC));
  }

  @Test
  void aGpuTakesItsFirstStrategyThatSuitsUnlessTheWorkHidesALaunch() {
    assertThat(auto(GPU, 10, SMALL)).isEqualTo(NATIVE_BARRIER);
    assertThat(auto(GPU, 10, Collections.nCopies(13, SMALL).toArray(Launch[]::new)))
        .isEqualTo(HOST_ASYNC);
    assertThat(auto(GPU, 10, SMALL, OTHER_LANES)).isEqualTo(HOST_ASYNC);
    assertThat(auto(GPU, 10, reading((16 << 20) + 1))).isEqualTo(HOST_ASYNC);
  }

  @Test
  void aDeviceWithoutTheBarrierDoesWithout() {
    assertThat(auto(device(Type.JVM, HOST_ASYNC), MANY, SMALL)).isEqualTo(HOST_ASYNC);
  }

  private static LoopStrategy auto(DeviceInfo device, int bound, Launch... phases) {
    return new StrategyChoice(device, bound, Definitions.ofAll(List.of(phases))).settle(AUTO);
  }

  private static Launch reading(int length) {
    return READ.over(length).with(ints(length));
  }

  private static ConstantArray<int[]> ints(int length) {
    return ConstantArray.of(INT, new int[length]);
  }

  private static DeviceInfo device(Type type, LoopStrategy... strategies) {
    return new DeviceInfo("fake", "fake", type, 2, 1L << 30, 1L << 30, List.of(strategies));
  }
}
