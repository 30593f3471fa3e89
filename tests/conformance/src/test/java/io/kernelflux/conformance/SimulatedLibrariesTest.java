package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.finish;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.Devices;
import io.kernelflux.simulator.Simulator;
import io.kernelflux.tensor.ConvergenceException;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.TensorSpace;
import io.kernelflux.tensor.Tensors;
import io.kernelflux.tensor.Truncation;
import io.kernelflux.tensor.internal.Vendor;
import io.kernelflux.tensor.internal.Vendor.Thresholds;
import io.kernelflux.tensor.internal.VendorAnswers;
import io.kernelflux.testkit.Leaks;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** When cuBLAS and cuSOLVER are called, and how they fail. The simulator has mocks of both. */
class SimulatedLibrariesTest {
  private static final Thresholds FROM_FOUR = Thresholds.ofSide(4);

  private final Simulator simulator = Simulator.get();
  private final Device device = await(Devices.open("cuda"));
  private final Tensors tensors = Tensors.on(device);
  private final SymmetricTensor t = SymmetricTensor.random(space(3, 6), FLOAT64, 1);

  @AfterEach
  void close() {
    simulator.setSolverInfo(0);
    System.clearProperty("kernelflux.cublas");
    System.clearProperty("kernelflux.cusolver");
    Leaks.assertNone(device);
    finish(device.close());
    assertThat(simulator.complaints()).isEmpty();
  }

  @Test
  void onlyLargeBlocksGoToTheLibraries() {
    Mono<?> work = tensors.apply(TensorOp.compose(), t, t).then(tensors.asMatrix(t).svd());

    assertThat(routinesCalledBy(work)).isEmpty();
    // The log has the question about the workspace under its routine's name.
    assertThat(routinesCalledBy(fromFour(work)))
        .containsExactly("cublasDgemm", "cusolverDnDgesvd", "cusolverDnDgesvd");
  }

  @Test
  void aLibraryThatIsOffIsNotCalled() {
    System.setProperty("kernelflux.cublas", "off");
    System.setProperty("kernelflux.cusolver", "off");
    Mono<?> work = tensors.apply(TensorOp.compose(), t, t).then(tensors.asMatrix(t).qr());

    assertThat(routinesCalledBy(fromFour(work))).isEmpty();
  }

  @Test
  void aLibraryThatDoesNotLoadFailsTheDevicesCheck() {
    System.setProperty("kernelflux.cusolver", "no-such-file");

    StepVerifier.create(new VendorAnswers(device, 4).factorizations())
        .expectErrorSatisfies(
            failure ->
                assertThat(failure)
                    .isInstanceOf(DeviceException.class)
                    .hasMessageContainingAll("no-such-file", "KERNELFLUX_CUSOLVER", "off"))
        .verify();
  }

  @Test
  void aBlockThatDoesNotConvergeIsNamed() {
    simulator.setSolverInfo(2);

    StepVerifier.create(fromFour(tensors.using(t, x -> x.asMatrix().svd())))
        .expectErrorSatisfies(
            failure ->
                assertThat(failure)
                    .isInstanceOf(ConvergenceException.class)
                    .hasMessage("The block in sector \"1\" did not converge in cuSOLVER."))
        .verify();
  }

  @Test
  void aRefusedArgumentIsAFaultOfTheDevice() {
    simulator.setSolverInfo(-4);

    StepVerifier.create(fromFour(tensors.asMatrix(t).qr()))
        .expectErrorSatisfies(
            failure ->
                assertThat(failure)
                    .isInstanceOf(DeviceException.class)
                    .hasMessageContaining("cuSOLVER refused argument 4 of Dgeqrf"))
        .verify();
  }

  /** The mock squares elements without a guard. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 1e-310, 1e300})
  void aBlockOfRankOneMayHaveAnyScale(double element) {
    double[] data = new double[t.space().size()];
    Arrays.fill(data, element);
    SymmetricTensor flat = SymmetricTensor.of(t.space(), FLOAT64, data);

    SymmetricTensor s = await(fromFour(tensors.asMatrix(flat).svd(Truncation.keeping(2)))).s();

    assertThat(Arrays.stream(s.data()).max().orElseThrow())
        .isCloseTo(6 * element, within(1e-9 * element));
  }

  private <T> Mono<T> fromFour(Mono<T> work) {
    return Vendor.of(device).under(FROM_FOUR, work);
  }

  private List<String> routinesCalledBy(Mono<?> work) {
    simulator.logCalls();
    finish(work.then());
    return simulator.calls().stream()
        .filter(name -> name.matches("cu(blas|solverDn)Dge.*"))
        .toList();
  }

  private static TensorSpace space(int first, int second) {
    List<Space> leg = List.of(Space.of(Symmetry.U1, Map.of("0", first, "1", second)));
    return TensorSpace.of(Symmetry.U1, leg, leg);
  }
}
