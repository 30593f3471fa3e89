package io.kernelflux.tensor.internal;

import static io.kernelflux.internal.check.KnownAnswers.requireClose;

import io.kernelflux.Device;
import io.kernelflux.DeviceInfo;
import io.kernelflux.internal.check.KnownAnswers;
import io.kernelflux.internal.vendor.VendorLibraries;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** The tensor pipeline's part of a device's check. Dense arrays on the host give the answers. */
public final class TensorAnswers implements KnownAnswers {
  /** The dimension of each leg. */
  private static final int SIDE = 12;

  private static final int ROWS = SIDE * SIDE;

  @Override
  public String part() {
    return "tensor";
  }

  @Override
  public List<Test> testsFor(DeviceInfo device) {
    Space charges = Space.of(Symmetry.U1, Map.of("0", 7, "1", 3, "-1", 2));
    Space spins = Space.of(Symmetry.SU2, Map.of("0", 3, "1/2", 3, "1", 1));
    TensorOp cross = TensorOp.permute(List.of(2, 0), List.of(3, 1));
    List<Test> tests = new ArrayList<>();
    tests.add(
        new Test("a U(1) permute", true, on -> apply(on, cross, charges, TensorAnswers::crossed)));
    tests.add(
        new Test("an SU(2) permute", true, on -> apply(on, cross, spins, TensorAnswers::crossed)));
    tests.add(
        new Test(
            "a product", true, on -> apply(on, TensorOp.compose(), spins, TensorAnswers::squared)));
    Optional<VendorLibraries> libraries = VendorLibraries.of(device);
    if (libraries.flatMap(VendorLibraries::blas).isPresent()) {
      tests.add(
          new Test("the vendor's products", true, on -> new VendorAnswers(on, 12).products()));
    }
    if (libraries.flatMap(VendorLibraries::lapack).isPresent()) {
      tests.add(
          new Test(
              "the vendor's factorizations",
              true,
              on -> new VendorAnswers(on, 12).factorizations()));
    }
    return tests;
  }

  private static Mono<?> apply(
      Device device, TensorOp op, Space leg, Function<double[], double[]> dense) {
    TensorSpace space = TensorSpace.of(leg.symmetry(), List.of(leg, leg), List.of(leg, leg));
    SymmetricTensor x = SymmetricTensor.random(space, ScalarType.FLOAT64, 1);
    Tensors tensors = Tensors.on(device);
    return (op.operands() == 1 ? tensors.apply(op, x) : tensors.apply(op, x, x))
        .doOnNext(y -> requireClose(y.toDense().data(), dense.apply(x.toDense().data()), 1e-10));
  }

  private static double[] crossed(double[] x) {
    double[] y = new double[x.length];
    for (int at = 0; at < x.length; at++) {
      int[] index = {at % SIDE, at / SIDE % SIDE, at / ROWS % SIDE, at / ROWS / SIDE};
      y[index[2] + SIDE * index[0] + ROWS * (index[3] + SIDE * index[1])] = x[at];
    }
    return y;
  }

  private static double[] squared(double[] x) {
    double[] y = new double[x.length];
    for (int at = 0; at < y.length; at++) {
      for (int k = 0; k < ROWS; k++) {
        y[at] += x[at % ROWS + ROWS * k] * x[k + at / ROWS * ROWS];
      }
    }
    return y;
  }
}
