package io.kernelflux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KernelTest {
  private static final Kernel SCALE = Kernel.of("KERNEL void scale(float by) { BARRIER; }");

  @Test
  void commentsAndWindowsLineEndsDoNotConfuseTheSignature() {
    Kernel kernel =
        Kernel.of(
            "\uFEFF// KERNEL void no() {\r\nKERNEL void yes(int a /* , int b) { */,\r\n long c) {}");

    assertThat(kernel.name()).isEqualTo("yes");
    assertThat(kernel.groups(1).with(1, 2L).kernel()).isSameAs(kernel);
  }

  @Test
  void aMissingResourceIsNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Kernel.resource(KernelTest.class, "absent.kernel"))
        .withMessageContainingAll("absent.kernel", "KernelTest");
  }

  @Test
  void aScalarIsNeverNarrowedOrRounded() {
    for (Object argument : List.of(0.1, 16_777_217, 1L, "1")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> SCALE.groups(1).with(argument))
          .withMessageContainingAll("float by", argument.getClass().getSimpleName());
    }
  }

  @Test
  void onlyANameAndAFiniteNumberMakeAConstant() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SCALE.withConstants(Map.of("A B", 1)))
        .withMessageContaining("A B");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SCALE.withConstants(Map.of("A", Double.NaN)))
        .withMessageContaining("NaN");
  }

  @Test
  void aNamedTypeMustBeSetAndThenChecksArguments() {
    Kernel generic = Kernel.of("\nKERNEL void f(COUNT n) {}");

    assertThatExceptionOfType(KernelCompileException.class)
        .isThrownBy(() -> generic.groups(1))
        .withMessageStartingWith("kernel:2:15: the type COUNT is not set");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> generic.withType("COUNT", ElementType.INT).groups(1).with(1L))
        .withMessageContaining("int n");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> generic.withType("A;B", ElementType.INT))
        .withMessageContaining("A;B");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> generic.withType("REAL", ElementType.INT));
  }

  @Test
  void impossibleSizesAreRefused() {
    Launch launch = SCALE.groups(1).with(1f);

    assertThatIllegalArgumentException().isThrownBy(() -> SCALE.withLanes(0));
    assertThatIllegalArgumentException().isThrownBy(() -> SCALE.withLanes(1025));
    assertThatIllegalArgumentException().isThrownBy(() -> SCALE.groups(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> Loop.upTo(-1, launch));
    assertThatIllegalArgumentException().isThrownBy(() -> Loop.upTo(1));
  }
}
