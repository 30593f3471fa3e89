package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.finish;
import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.Named.named;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.DenseArray;
import io.kernelflux.tensor.DeviceTensor;
import io.kernelflux.tensor.Krylov;
import io.kernelflux.tensor.PlanCache;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.SpinOperators;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorCase;
import io.kernelflux.tensor.TensorFiles;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorRequest;
import io.kernelflux.tensor.TensorRequest.Query;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import io.kernelflux.tensor.Truncation;
import io.kernelflux.tensor.internal.Vendor;
import io.kernelflux.tensor.internal.VendorAnswers;
import io.kernelflux.testkit.Leaks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

interface TensorTests extends OnDevice {
  String VECTORS = "io.kernelflux.conformance.TensorVector#all";
  double TOLERANCE = 1e-12;

  @ParameterizedTest
  @MethodSource(VECTORS)
  default void aTensorVectorGivesWhatTensorKitDid(TensorVector vector) throws IOException {
    Tensors tensors = Tensors.on(device());
    List<SymmetricTensor> operands = vector.operands();
    SymmetricTensor a = operands.get(0);
    if (vector.request() instanceof TensorRequest.Apply apply) {
      TensorOp op = apply.op();
      Optional<SymmetricTensor> dst = vector.tensor("dst.json");
      SymmetricTensor expected = vector.tensor("expected.json").orElseThrow();
      assertClose(await(hostToHost(tensors, op, operands, dst)), expected, TOLERANCE);
      assertClose(await(tensors.using(t -> resident(t, op, operands, dst))), expected, TOLERANCE);
    } else if (vector.request() == Query.INNER) {
      Complex inner = await(tensors.inner(a, operands.get(1)));
      assertThat(new double[] {inner.re(), inner.im()})
          .containsExactly(numbers(vector.expected().required("inner")), within(TOLERANCE));
      assertThat(await(tensors.using(a, DeviceTensor::norm)))
          .isCloseTo(vector.expected().required("norm").asDouble(), within(TOLERANCE));
    } else if (vector.request() == Query.DENSE) {
      DenseArray dense = a.toDense();
      assertThat(dense.shape().stream().mapToDouble(extent -> extent).toArray())
          .containsExactly(numbers(vector.expected().required("shape")));
      assertThat(dense.data())
          .containsExactly(numbers(vector.expected().required("data")), within(TOLERANCE));
    } else {
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      finish(TensorFiles.writeLayout(a.space(), text));
      assertThat(withoutIdleStrides(new ObjectMapper().readTree(text.toByteArray())))
          .isEqualTo(withoutIdleStrides(vector.expected()));
    }
  }

  @ParameterizedTest
  @MethodSource("tensorOperations")
  default void aTensorVectorHoldsInSinglePrecision(TensorVector vector) {
    List<SymmetricTensor> operands = vector.operands().stream().map(TensorTests::single).toList();
    Optional<SymmetricTensor> dst = vector.tensor("dst.json").map(TensorTests::single);

    SymmetricTensor result =
        await(hostToHost(Tensors.on(device()), vector.operation(), operands, dst));

    assertClose(result, single(vector.tensor("expected.json").orElseThrow()), 2e-5);
  }

  /** Four spins 1/2 in a row have the energy -(3 + 2√3)/4. */
  @Test
  default void aTensorNetworkFindsAGroundState() {
    SpinOperators spin = SpinOperators.of(Symmetry.SU2, 0.5);
    TensorSpace singlets =
        TensorSpace.of(Symmetry.SU2, Collections.nCopies(4, spin.space()), List.of());
    TensorOp first = TensorOp.network("-1 -2 a b, a b -3 -4");
    TensorOp second = TensorOp.network("-2 -3 a b, -1 a b -4").withBeta(1);
    TensorOp third = TensorOp.network("-3 -4 a b, -1 -2 a b").withBeta(1);
    Tensors tensors = Tensors.on(device());

    Krylov.Estimate lowest =
        await(
            tensors.using(
                spin.exchange(),
                h ->
                    tensors.using(
                        SymmetricTensor.random(singlets, FLOAT64, 1),
                        Krylov.of(
                                (x, y) ->
                                    Mono.when(
                                        y.assign(first, h, x),
                                        y.assign(second, h, x),
                                        y.assign(third, h, x)))
                            ::lowest)));

    assertThat(lowest.value()).isCloseTo(-(3 + 2 * Math.sqrt(3)) / 4, within(TOLERANCE));
  }

  /** The other shape has other tiles and other code, and property tests check both. */
  @ParameterizedTest
  @MethodSource("tensorsOfManyTiles")
  default void aTensorOfManyTilesGivesWhatTheOtherShapeDoes(TensorCase each) {
    Shape other = Shape.of(device()) == Shape.WIDE ? Shape.SERIAL : Shape.WIDE;
    Device jvm = other.forceOn(Devices.jvm());
    try {
      for (ScalarType type : List.of(FLOAT64, COMPLEX128)) {
        List<SymmetricTensor> operands =
            Collections.nCopies(
                each.op().operands(), SymmetricTensor.random(each.space(), type, 1));
        SymmetricTensor expected =
            await(hostToHost(Tensors.on(jvm), each.op(), operands, Optional.empty()));
        Tensors tensors = Tensors.on(device());

        assertClose(
            await(hostToHost(tensors, each.op(), operands, Optional.empty())), expected, 1e-10);
        assertThat(await(tensors.norm(expected)))
            .isCloseTo(await(Tensors.on(jvm).norm(expected)), within(1e-8));
      }
    } finally {
      finish(jvm.close());
    }
  }

  @Test
  default void theFactorsOfATensorMultiplyBackOnItsDevice() {
    SymmetricTensor host = new TensorVector("permute-su2-rank4-dual").operands().get(0);
    TensorOp compose = TensorOp.compose();

    Mono<Double> excess =
        Tensors.on(device())
            .using(
                host,
                x ->
                    x.asMatrix()
                        .svd(Truncation.keeping(6))
                        .filter(svd -> svd.error() > 0)
                        .flatMap(
                            svd ->
                                svd.s()
                                    .apply(compose, svd.vh())
                                    .flatMap(rest -> x.assign(compose.withBeta(-1), svd.u(), rest))
                                    .then(x.norm())
                                    .map(distance -> distance - svd.error())));

    assertThat(await(excess)).isCloseTo(0, within(TOLERANCE));
    Leaks.assertNone(device());
  }

  /** A size at which a vendor's libraries run the code that they run for users. */
  default int sideOfVendorsBlocks() {
    return 600;
  }

  @Test
  default void theVendorsProductsAreThoseOfTheJvmDevice() {
    assumeTrue(Vendor.of(device()).blas().isPresent(), "no vendor's BLAS");
    finish(new VendorAnswers(device(), sideOfVendorsBlocks()).products());
  }

  @Test
  default void theVendorsFactorizationsAreThoseOfTheJvmDevice() {
    assumeTrue(Vendor.of(device()).lapack().isPresent(), "no vendor's LAPACK");
    finish(new VendorAnswers(device(), sideOfVendorsBlocks()).factorizations());
  }

  @Test
  default void aNormOfHugeOrTinyElementsIsRight() {
    // Enough elements for their partial sums to be merged on the device.
    List<Space> side = List.of(Space.of(Symmetry.TRIVIAL, Map.of("0", 400)));
    TensorSpace space = TensorSpace.of(Symmetry.TRIVIAL, side, side);
    for (double scale : new double[] {1e200, 1e-200}) {
      double[] data = new double[space.size()];
      data[0] = 3 * scale;
      data[data.length - 1] = -4 * scale;

      assertThat(await(Tensors.on(device()).norm(SymmetricTensor.of(space, FLOAT64, data))) / scale)
          .isCloseTo(5, within(TOLERANCE));
    }
  }

  @Test
  default void aDestinationIsNotReadWhenBetaIsZero() {
    for (TensorVector vector : tensorOperations()) {
      TensorOp op = vector.operation();
      SymmetricTensor expected = vector.tensor("expected.json").orElseThrow();
      if (op.beta().abs() == 0) {
        double[] poison = expected.data();
        Arrays.fill(poison, Double.NaN);
        SymmetricTensor dst = SymmetricTensor.of(expected.space(), expected.scalarType(), poison);

        assertClose(
            await(hostToHost(Tensors.on(device()), op, vector.operands(), Optional.of(dst))),
            expected,
            TOLERANCE);
      }
    }
  }

  @Test
  default void tensorsAreScaledAndAddedWithoutLosingAnImaginaryPart() {
    Space two = Space.of(Symmetry.TRIVIAL, Map.of("0", 2));
    TensorSpace space = TensorSpace.of(Symmetry.TRIVIAL, List.of(two), List.of());
    SymmetricTensor real = SymmetricTensor.of(space, FLOAT64, 1, 2);
    SymmetricTensor complex = SymmetricTensor.of(space, COMPLEX128, 1, 2, 3, 4);

    Mono<SymmetricTensor> sum =
        Tensors.on(device())
            .using(
                t ->
                    Mono.zip(t.upload(real), t.upload(complex))
                        .flatMap(
                            both -> {
                              DeviceTensor x = both.getT1();
                              DeviceTensor y = both.getT2();
                              return Mono.when(
                                      x.scale(3),
                                      y.scale(new Complex(0, 1)),
                                      y.add(new Complex(1, 2), x))
                                  .then(y.download());
                            }));

    assertThat(await(sum).data()).containsExactly(1, 7, 2, 15);
  }

  @Test
  default void tensorOperationsAreStepsBetweenAUsersKernels() {
    Kernel count = Kernel.of("KERNEL void count(OUT(double) x) { x[INDEX] = INDEX + 1; }");
    Kernel negate = Kernel.of("KERNEL void negate(INOUT(double) x) { x[INDEX] = -x[INDEX]; }");
    List<Space> side = List.of(Space.of(Symmetry.TRIVIAL, Map.of("0", 2)));
    TensorSpace space = TensorSpace.of(Symmetry.TRIVIAL, side, side);
    BiFunction<DeviceTensor, DeviceTensor, Mono<List<Double>>> oneJob =
        (x, y) ->
            device()
                .submit(
                    job -> {
                      job.launch(count.over(4).with(x.buffer()));
                      y.assignIn(job, TensorOp.adjoint(), x);
                      job.launch(negate.over(4).with(y.buffer()));
                      Supplier<Complex> inner = x.innerIn(job, y);
                      Supplier<Double> norm = y.normIn(job);
                      return () -> List.of(inner.get().re(), norm.get());
                    });

    Mono<List<Double>> result =
        Tensors.on(device())
            .withPlanCache(PlanCache.withLimit(0))
            .using(
                t ->
                    Mono.zip(t.zeros(space, FLOAT64), t.zeros(space, FLOAT64), oneJob)
                        .flatMap(job -> job));

    assertThat(await(result)).containsExactly(-29.0, Math.sqrt(30));
    Leaks.assertNone(device());
  }

  @ParameterizedTest
  @MethodSource("io.kernelflux.conformance.LeakTests#operators")
  default void noTensorIsLeft(LeakTests.Operator operator) {
    SymmetricTensor host = new TensorVector("permute-su2-rank4-dual").operands().get(0);
    // Without a cache, every operation also builds its plan.
    Tensors tensors = Tensors.on(device()).withPlanCache(PlanCache.withLimit(0));
    Flux<?> work =
        Flux.concat(
            tensors.using(host, x -> x.apply(TensorOp.transpose()).flatMap(DeviceTensor::norm)),
            tensors.using(host, x -> x.asMatrix().qr().flatMap(qr -> qr.r().norm())),
            tensors.apply(TensorOp.transpose(), host));

    finish(Flux.from(operator.apply(work)).then());

    Leaks.assertNone(device());
  }

  static List<TensorVector> tensorOperations() {
    return TensorVector.all().stream()
        .filter(each -> each.request() instanceof TensorRequest.Apply)
        .toList();
  }

  static Stream<Named<TensorCase>> tensorsOfManyTiles() {
    Space prime = Space.of(Symmetry.TRIVIAL, Map.of("0", 263));
    Space charges = Space.of(Symmetry.U1, Map.of("0", 19, "1", 5, "-1", 1));
    Space spins = Space.of(Symmetry.SU2, Map.of("0", 7, "1/2", 5, "1", 9));
    Space half = Space.of(Symmetry.SU2, Map.of("1/2", 1));
    TensorOp cross = TensorOp.permute(List.of(2, 0), List.of(3, 1));
    List<Integer> turned = IntStream.rangeClosed(1, 12).mapToObj(leg -> leg % 12).toList();
    return Stream.of(
        tensorCase("a matrix of prime size", prime, 1, TensorOp.adjoint()),
        tensorCase(
            "a long trace", prime, 1, TensorOp.trace(List.of(0), List.of(1), List.of(), List.of())),
        tensorCase("a product of matrices", prime, 1, TensorOp.compose()),
        tensorCase("uneven Abelian blocks", charges, 2, cross),
        tensorCase("large recoupled blocks", spins, 2, cross),
        tensorCase("a product of blocks", spins, 2, TensorOp.compose()),
        tensorCase("a group too large to stage", half, 6, TensorOp.permute(turned, List.of())));
  }

  private static Named<TensorCase> tensorCase(String name, Space space, int legs, TensorOp op) {
    List<Space> side = Collections.nCopies(legs, space);
    return named(
        name, new TensorCase(name, TensorSpace.of(space.symmetry(), side, side), FLOAT64, op));
  }

  private static Mono<SymmetricTensor> hostToHost(
      Tensors tensors, TensorOp op, List<SymmetricTensor> operands, Optional<SymmetricTensor> dst) {
    SymmetricTensor[] all = operands.toArray(SymmetricTensor[]::new);
    return dst.map(old -> tensors.applyTo(old, op, all)).orElse(tensors.apply(op, all));
  }

  private static Mono<SymmetricTensor> resident(
      Tensors tensors, TensorOp op, List<SymmetricTensor> operands, Optional<SymmetricTensor> dst) {
    return Flux.fromIterable(operands)
        .concatMap(tensors::upload)
        .collectList()
        .flatMap(
            all -> {
              if (dst.isPresent()) {
                DeviceTensor[] sources = all.toArray(DeviceTensor[]::new);
                return tensors.upload(dst.get()).delayUntil(target -> target.assign(op, sources));
              }
              return all.size() == 1 ? all.get(0).apply(op) : all.get(0).apply(op, all.get(1));
            })
        .flatMap(DeviceTensor::download);
  }

  private static SymmetricTensor single(SymmetricTensor tensor) {
    return tensor.withScalarType(
        tensor.scalarType().isComplex() ? ScalarType.COMPLEX64 : ScalarType.FLOAT32);
  }

  private static void assertClose(
      SymmetricTensor actual, SymmetricTensor expected, double tolerance) {
    assertThat(actual.space()).isEqualTo(expected.space());
    assertThat(actual.scalarType()).isEqualTo(expected.scalarType());
    double[] got = actual.data();
    double[] wanted = expected.data();
    assertThat(
            IntStream.range(0, got.length)
                .filter(i -> !(Math.abs(got[i] - wanted[i]) <= tolerance))
                .limit(5))
        .as("the first numbers that differ")
        .isEmpty();
  }

  /** The stride of an axis of extent 1 is arbitrary. */
  private static JsonNode withoutIdleStrides(JsonNode layout) {
    for (JsonNode subblock : layout.required("subblocks")) {
      for (int axis = 0; axis < subblock.required("shape").size(); axis++) {
        if (subblock.required("shape").required(axis).asInt() == 1) {
          subblock.withArrayProperty("strides").set(axis, 0);
        }
      }
    }
    return layout;
  }

  private static double[] numbers(JsonNode node) {
    return node.isArray()
        ? node.valueStream().flatMapToDouble(item -> DoubleStream.of(numbers(item))).toArray()
        : new double[] {node.asDouble()};
  }
}
