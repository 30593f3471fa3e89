package io.kernelflux.benchmarks;

import io.kernelflux.tensor.DeviceTensor;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * The square of a U(1) matrix with three blocks of one size, which as float64 is 6 size³
 * operations. Permutes, and the copy that they are measured against, are in {@code bench tensor}.
 */
@SuppressWarnings("NullAway.Init")
public class ComposeBenchmark extends OnDevice {
  @Param({"jvm/1", "jvm"})
  public String on;

  @Param({"16", "512"})
  public int size;

  @Param("FLOAT64")
  public ScalarType type;

  private DeviceTensor matrix;
  private DeviceTensor square;

  @Override
  String deviceName() {
    return on;
  }

  @Override
  void prepare() {
    List<Space> side = List.of(Space.of(Symmetry.U1, Map.of("0", size, "1", size, "-1", size)));
    TensorSpace space = TensorSpace.of(Symmetry.U1, side, side);
    matrix = await(Tensors.on(device).upload(SymmetricTensor.random(space, type, 1)));
    square = await(Tensors.on(device).zeros(space, type));
  }

  @Benchmark
  public void compose() {
    square.assign(TensorOp.compose(), matrix, matrix).block();
  }
}
