package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.cli.workloads.Workload.await;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgesdd;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasColMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.blas_set_num_threads;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_zgemm;

import io.kernelflux.Device;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.tensor.BlockMatrix;
import io.kernelflux.tensor.DeviceTensor;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.Subblock;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import io.kernelflux.tensor.Truncation;
import io.kernelflux.tensor.internal.Vendor;
import io.kernelflux.tensor.internal.Vendor.Thresholds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.openblas.global.openblas;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The products and the SVD of tensor networks, and OpenBLAS called directly on the same blocks. */
final class Algebra {
  /** The charges of a bond in a spin chain fall off about like a Gaussian of this width. */
  private static final double CHARGE_WIDTH = 1.2;

  private static final int LARGEST_CHARGE = 4;
  private static final Space SITE = Space.of(Symmetry.U1, Map.of("1/2", 1, "-1/2", 1));

  /**
   * Joins the last leg of (bond, site; site, bond) to the first of a (bond; bond) from the right.
   */
  private static final TensorOp CONTRACT =
      TensorOp.contract(
          List.of(0, 1, 2), List.of(3), List.of(0), List.of(1), List.of(0, 1), List.of(2, 3));

  private Algebra() {}

  /**
   * The size is a matrix's side for {@code real} and {@code complex}, and else a bond dimension.
   */
  static Workload named(Device device, String name, int size, boolean bare) {
    TensorSpace matrix = matrix(size);
    Space bond = bond(size);
    TensorSpace twoSites =
        TensorSpace.of(Symmetry.U1, List.of(bond, SITE), List.of(SITE.dual(), bond));
    TensorSpace edge = TensorSpace.of(Symmetry.U1, List.of(bond), List.of(bond));
    TensorSpace open = TensorSpace.of(Symmetry.U1, List.of(bond, SITE, SITE), List.of(bond));
    ScalarType type = name.equals("complex") ? ScalarType.COMPLEX128 : ScalarType.FLOAT64;
    Workload workload =
        switch (name) {
          case "real", "complex" ->
              bare
                  ? bareProducts(matrix, type)
                  : product(device, TensorOp.compose(), matrix, matrix, type);
          case "contract" ->
              bare ? bareProducts(open, type) : product(device, CONTRACT, twoSites, edge, type);
          case "compose" ->
              bare
                  ? bareProducts(open, type)
                  : product(device, TensorOp.compose(), open, edge, type);
          case "svd" ->
              bare
                  ? bareSvds(twoSites)
                  : factorization(
                      device,
                      SymmetricTensor.random(twoSites, type, 1),
                      t -> t.svd(Truncation.keeping(size)));
          default -> throw new IllegalArgumentException("There is no algebra " + name + ".");
        };
    return workload.with(Workload.SIZE, size);
  }

  /** Work on one real symmetric matrix, with the vendor's library or without, whatever its side. */
  static Workload square(Device device, String name, int side, boolean byVendor) {
    Vendor vendor = Vendor.of(device);
    if (byVendor && (name.equals("product") ? vendor.blas() : vendor.lapack()).isEmpty()) {
      throw new IllegalStateException("The vendor's library is off or absent.");
    }
    TensorSpace space = matrix(side);
    SymmetricTensor any = SymmetricTensor.random(space, ScalarType.FLOAT64, 1);
    SymmetricTensor t = await(Tensors.on(device).applyTo(any, TensorOp.adjoint().withBeta(1), any));
    Workload work =
        switch (name) {
          case "product" -> product(device, TensorOp.compose(), space, space, ScalarType.FLOAT64);
          case "svd" -> factorization(device, t, BlockMatrix::svd);
          case "qr" -> factorization(device, t, BlockMatrix::qr);
          case "eigh" -> factorization(device, t, BlockMatrix::eigh);
          default -> throw new IllegalArgumentException("There is no algebra " + name + ".");
        };
    Thresholds thresholds = Thresholds.ofSide(byVendor ? 1 : Integer.MAX_VALUE);
    return Workload.of(vendor.under(thresholds, work.call())).releasedBy(work.release());
  }

  private static TensorSpace matrix(int side) {
    List<Space> leg = List.of(Space.of(Symmetry.TRIVIAL, Map.of("0", side)));
    return TensorSpace.of(Symmetry.TRIVIAL, leg, leg);
  }

  private static Workload product(
      Device device, TensorOp op, TensorSpace left, TensorSpace right, ScalarType type) {
    Tensors tensors = Tensors.on(device);
    DeviceTensor a = await(tensors.upload(SymmetricTensor.random(left, type, 1)));
    DeviceTensor b = await(tensors.upload(SymmetricTensor.random(right, type, 2)));
    DeviceTensor c = await(a.apply(op, b));
    return Workload.of(c.assign(op, a, b)).releasedBy(Mono.when(a.close(), b.close(), c.close()));
  }

  private static Workload factorization(
      Device device,
      SymmetricTensor tensor,
      Function<BlockMatrix<DeviceTensor>, Mono<? extends BlockMatrix.Factors<DeviceTensor>>> kind) {
    DeviceTensor t = await(Tensors.on(device).upload(tensor));
    Flux<Void> call =
        kind.apply(t.asMatrix())
            .flatMapIterable(BlockMatrix.Factors::named)
            .flatMap(factor -> factor.getValue().close());
    return Workload.of(call.then()).releasedBy(t.close());
  }

  /** Each block of a tensor times a square matrix, all in native memory. */
  private static Workload bareProducts(TensorSpace left, ScalarType type) {
    int parts = type.isComplex() ? 2 : 1;
    Loader.load(openblas.class);
    Pointer one = new DoublePointer(1.0, 0.0);
    Pointer zero = new DoublePointer(0.0, 0.0);
    List<Runnable> calls = new ArrayList<>();
    for (Size size : blocks(left)) {
      int m = size.rows;
      int n = size.columns;
      DoublePointer a = random(parts * m * n);
      DoublePointer b = random(parts * n * n);
      DoublePointer c = random(parts * m * n);
      calls.add(
          type.isComplex()
              ? () ->
                  cblas_zgemm(
                      CblasColMajor,
                      CblasNoTrans,
                      CblasNoTrans,
                      m,
                      n,
                      n,
                      one,
                      a,
                      m,
                      b,
                      n,
                      zero,
                      c,
                      m)
              : () ->
                  cblas_dgemm(
                      CblasColMajor, CblasNoTrans, CblasNoTrans, m, n, n, 1, a, m, b, n, 0, c, m));
    }
    return onOneThread(calls);
  }

  /** LAPACK overwrites its input, so each call is given it anew before the clock starts. */
  private static Workload bareSvds(TensorSpace space) {
    Loader.load(openblas.class);
    List<Runnable> refills = new ArrayList<>();
    List<Runnable> calls = new ArrayList<>();
    for (Size size : blocks(space)) {
      int m = size.rows;
      int n = size.columns;
      int k = Math.min(m, n);
      DoublePointer given = random(m * n);
      DoublePointer a = random(m * n);
      DoublePointer s = random(k);
      DoublePointer u = random(m * k);
      DoublePointer vh = random(k * n);
      refills.add(() -> a.put(given));
      calls.add(() -> LAPACKE_dgesdd(LAPACK_COL_MAJOR, (byte) 'S', m, n, a, m, s, u, m, vh, k));
    }
    return onOneThread(calls)
        .between(Mono.fromRunnable(() -> refills.forEach(Runnable::run)), Mono.empty());
  }

  private static Workload onOneThread(List<Runnable> calls) {
    blas_set_num_threads(1);
    return Workload.of(Mono.fromRunnable(() -> calls.forEach(Runnable::run)));
  }

  private static DoublePointer random(int numbers) {
    return new DoublePointer(new SplittableRandom(numbers).doubles(numbers, -1, 1).toArray());
  }

  private record Size(int rows, int columns) {}

  private static List<Size> blocks(TensorSpace space) {
    int codomain = space.codomain().size();
    Map<String, Integer> rows = new LinkedHashMap<>();
    Map<String, Integer> elements = new HashMap<>();
    for (Subblock each : space.subblocks()) {
      rows.put(each.coupled(), each.strides().get(codomain));
      elements.merge(
          each.coupled(), each.shape().stream().reduce(1, Math::multiplyExact), Integer::sum);
    }
    List<Size> sizes = new ArrayList<>();
    rows.forEach(
        (sector, count) -> sizes.add(new Size(count, elements.getOrDefault(sector, 0) / count)));
    return sizes;
  }

  private static Space bond(int dimension) {
    Map<String, Integer> degeneracies = new HashMap<>();
    int rest = dimension;
    for (int charge = 1; charge <= LARGEST_CHARGE; charge++) {
      double x = charge / CHARGE_WIDTH;
      int count =
          (int)
              Math.round(
                  dimension * Math.exp(-x * x / 2) / (CHARGE_WIDTH * Math.sqrt(2 * Math.PI)));
      degeneracies.put("" + charge, count);
      degeneracies.put("-" + charge, count);
      rest -= 2 * count;
    }
    degeneracies.put("0", rest);
    return Space.of(Symmetry.U1, degeneracies);
  }
}
