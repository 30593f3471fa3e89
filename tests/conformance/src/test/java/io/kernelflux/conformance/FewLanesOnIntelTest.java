package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.internal.check.KnownAnswers;
import io.kernelflux.internal.check.Verdicts;
import io.kernelflux.reference.Texture;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Tableau;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** The library's kernels on a GPU that allows them no more than 64 lanes. */
class FewLanesOnIntelTest extends DeviceFixture {
  @Override
  Mono<Device> open(DeviceOptions options) {
    return Mono.fromCallable(() -> OpenClAsGpu.open(OpenClAsGpu.INTEL, 64, options));
  }

  @Override
  void whenAbsent(DeviceUnavailableException absence) {
    Requirement.INTEL.skipOrFail(absence);
  }

  @ParameterizedTest
  @MethodSource
  void eachPipelineGivesItsKnownAnswers(KnownAnswers.Test test) {
    StepVerifier.create(test.run().apply(device()).then()).expectComplete().verify(Waits.PATIENCE);
  }

  /** The search for pivots keeps 64 rows at the far end in lanes, and so then has none to spare. */
  @ParameterizedTest
  @EnumSource
  void eachFormMatchesTheReference(Form form) {
    CanonicalOptions options = CanonicalOptions.defaults().withForm(form);
    for (Texture texture : Texture.values()) {
      Tableau input = Reference.generate(texture, 300, 130);

      assertThat(await(Reference.onDevice(device(), input, options)))
          .isEqualTo(Reference.form(input, options));
    }
  }

  Stream<Named<KnownAnswers.Test>> eachPipelineGivesItsKnownAnswers() {
    return Verdicts.configured().parts().stream()
        // The exterior calculus has only index kernels, and the batch's kernel only 64 lanes.
        .filter(part -> !part.part().equals("dec"))
        .flatMap(part -> part.testsFor(device().info()).stream())
        .filter(test -> !test.name().equals("a batch"))
        .map(test -> Named.of(test.name(), test));
  }
}
