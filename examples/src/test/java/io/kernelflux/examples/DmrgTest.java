package io.kernelflux.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.tensor.FermionOperators;
import io.kernelflux.tensor.SpinOperators;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.Truncation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

class DmrgTest {
  /** The energies are from exact diagonalization, and that of four spins 1 is -2 - √7. */
  @ParameterizedTest
  @CsvSource({
    "U1, 0.5, 16, -6.911737145575",
    "SU2, 0.5, 20, -8.682473334399",
    "SU2, 1, 4, -4.645751311065"
  })
  void findsTheKnownEnergy(String symmetry, double spin, int sites, double energy) {
    Device device = Devices.jvm();
    SymmetricTensor h = SpinOperators.of(Symmetry.parse(symmetry), spin).exchange();
    Flux<Truncation> schedule = Flux.just(Truncation.keeping(128).withTolerance(1e-7)).repeat(9);

    StepVerifier.create(
            Dmrg.sweeps(device, h, sites, schedule).takeUntil(sweep -> sweep.gain() < 1e-9).last())
        .assertNext(
            last -> {
              assertThat(last.energy()).isCloseTo(energy, within(1e-9));
              assertThat(last.error()).isLessThanOrEqualTo(1e-7);
            })
        .verifyComplete();

    device.close().block();
  }

  /** They would need a twist of the right isometries, and get a wrong energy without it. */
  @Test
  void refusesFermions() {
    Device device = Devices.jvm();
    SymmetricTensor h = FermionOperators.spinless(Symmetry.FERMION_PARITY).hopping();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Dmrg.sweeps(device, h, 8, Flux.empty()))
        .withMessageContaining("for spins, not fZ2");

    device.close().block();
  }
}
