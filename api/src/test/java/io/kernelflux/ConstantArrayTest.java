package io.kernelflux;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.ElementType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConstantArrayTest {
  private final List<WeakReference<int[]>> seen = new ArrayList<>();
  private final Kernel look =
      Kernel.of("KERNEL void look(IN(int) table) {}")
          .withJavaTwin(group -> seen.add(new WeakReference<>(group.array("table", INT))));
  private final Device device = Devices.jvm(DeviceOptions.defaults().withMemoryLimit(1000));

  @AfterEach
  void close() {
    device.close().block();
  }

  @Test
  void theJvmDeviceReadsTheHostsOwnArrayAtNoCost() {
    int[] values = new int[1000];

    show(ConstantArray.withoutCopy(INT, values));

    assertThat(seen.get(0).get()).isSameAs(values);
    assertThat(device.memory()).isEqualTo(new MemoryUsage(0, 0, 0, 0));
    assertThat(device.statistics().bytesUploaded()).isZero();
  }

  @Test
  void aComputedArrayIsNotCopiedAndNeverBecomesABuffer() {
    int[] values = new int[50];
    values[0] = 7;
    ConstantArray<int[]> table = ConstantArray.computed(INT, 50, () -> values);
    show(table);
    assertThat(seen.get(0).get()).isSameAs(values);
    assertThat(device.memory().cached()).isEqualTo(200);

    device.allocate(INT, 250).flatMap(DeviceBuffer::close).block();
    device.allocate(INT, 50).flatMap(DeviceBuffer::close).block();

    assertThat(device.memory().cached()).isZero();
    assertThat(values[0]).isEqualTo(7);
    Reference.reachabilityFence(table);
  }

  @Test
  void theDeviceDoesNotKeepADeadArrayAlive() {
    show(ConstantArray.of(INT, new int[10]));

    while (!seen.get(0).refersTo(null)) {
      System.gc();
    }

    assertThat(device.statistics().constantCacheMisses()).isOne();
  }

  @Test
  void onlyAnInParameterOfItsTypeTakesIt() {
    ConstantArray<int[]> ints = ConstantArray.of(INT, new int[2]);
    Kernel clear = Kernel.of("KERNEL void clear(OUT(int) x) { x[INDEX] = 0; }");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> clear.over(2).with(ints))
        .withMessageContainingAll("OUT(int) x", "a constant array of 2 ints");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> look.groups(1).with(ConstantArray.of(FLOAT, new float[1])))
        .withMessageContainingAll("IN(int) table", "1 float");
  }

  @Test
  void eachPrecisionIsOneObject() {
    ConstantArray<double[]> doubles = ConstantArray.of(DOUBLE, new double[3]);
    ConstantArray<?> floats = doubles.withPrecision(FLOAT);

    assertThat(doubles.withPrecision(DOUBLE)).isSameAs(doubles);
    assertThat(floats).isSameAs(doubles.withPrecision(FLOAT)).isSameAs(floats.withPrecision(FLOAT));
    assertThat(floats.length()).isEqualTo(3);
    assertThatIllegalArgumentException().isThrownBy(() -> floats.withPrecision(DOUBLE));
    assertThatIllegalArgumentException().isThrownBy(() -> doubles.withPrecision(INT));
  }

  @Test
  void onlySoManyCopiesAreKeptHoweverSmall() {
    List<ConstantArray<int[]>> tables =
        Stream.generate(() -> ConstantArray.of(INT, new int[1])).limit(16_385).toList();
    device.execute(job -> tables.forEach(table -> job.launch(look.groups(0).with(table)))).block();

    show(tables.get(1));
    assertThat(device.statistics().constantCacheHits()).isOne();
    show(tables.get(0));
    assertThat(device.statistics().constantCacheMisses()).isEqualTo(tables.size() + 1);
  }

  @Test
  @SuppressWarnings("unchecked") // The mistake that is tested.
  void anArrayOfAnotherTypeIsRefused() {
    ElementType<Object> miscast = (ElementType<Object>) (ElementType<?>) INT;

    assertThatIllegalArgumentException()
        .isThrownBy(() -> ConstantArray.of(miscast, new long[1]))
        .withMessage("A constant array of ints was given a long[].");
  }

  @Test
  void negativeSizesAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ConstantArray.computed(INT, -1, () -> new int[0]));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DeviceOptions.defaults().withConstantCacheLimit(-1));
  }

  private void show(ConstantArray<int[]> table) {
    device.launch(look.groups(1).with(table)).block();
  }

  @Test
  void itHoldsTheValuesOfItsMaking() {
    int[] values = {1, 2};
    ConstantArray<int[]> table = ConstantArray.of(INT, values);
    values[0] = 9;

    show(table);

    assertThat(seen.get(0).get()).containsExactly(1, 2);
    Reference.reachabilityFence(table);
  }
}
