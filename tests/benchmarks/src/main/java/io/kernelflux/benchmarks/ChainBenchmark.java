package io.kernelflux.benchmarks;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.INT;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Recording;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A tiny gather through two cached tables, back and forth, in each way of chaining operations. */
@SuppressWarnings("NullAway.Init")
public class ChainBenchmark extends OnDevice {
  private static final int CHAIN = 200;
  private static final int SIZE = 256;
  private static final Kernel GATHER =
      Kernel.of(
          """
          KERNEL void gather(IN(int) from, IN(double) weights, IN(double) x, OUT(double) y) {
              y[INDEX] = weights[INDEX] * x[from[INDEX]];
          }""");

  @Param({"jvm/1", "opencl"})
  public String on;

  private Mono<Void> inSequence;
  private Mono<Void> together;
  private Mono<Void> recorded;

  @Override
  String deviceName() {
    return on;
  }

  @Override
  void prepare() {
    ConstantArray<int[]> from =
        ConstantArray.of(INT, IntStream.range(0, SIZE).map(i -> SIZE - 1 - i).toArray());
    ConstantArray<double[]> weights =
        ConstantArray.of(DOUBLE, IntStream.range(0, SIZE).mapToDouble(i -> -1).toArray());
    DeviceBuffer<double[]> x = await(device.allocate(DOUBLE, SIZE));
    DeviceBuffer<double[]> y = await(device.allocate(DOUBLE, SIZE));
    Launch there = GATHER.over(SIZE).with(from, weights, x, y);
    Launch back = GATHER.over(SIZE).with(from, weights, y, x);
    List<Launch> launches =
        IntStream.range(0, CHAIN).mapToObj(i -> i % 2 == 0 ? there : back).toList();
    List<Mono<Void>> operations = launches.stream().map(device::launch).toList();
    inSequence = Flux.concat(operations).then();
    together = Mono.when(operations);
    recorded = device.replay(Recording.of(launches));
  }

  @Benchmark
  @OperationsPerInvocation(CHAIN)
  public void inSequence() {
    inSequence.block();
  }

  @Benchmark
  @OperationsPerInvocation(CHAIN)
  public void subscribedTogether() {
    together.block();
  }

  @Benchmark
  @OperationsPerInvocation(CHAIN)
  public void recorded() {
    recorded.block();
  }
}
