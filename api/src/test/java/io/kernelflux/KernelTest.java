package io.kernelflux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          void f() {}                                   | kernel:1: the source has no KERNEL function
          /* a~b */~KERNEL int f() {}                   | kernel:3: expected "KERNEL void name
          KERNEL void f() {}~KERNEL void g() {}         | kernel:2: a second KERNEL function
          KERNEL void f(int n,~ float* x) {}            | kernel:2: cannot read the parameter "float* x"
          KERNEL void f(IN(short) x) {}                 | kernel:1: cannot read the parameter "IN(short) x"
          KERNEL void f(int n,) {}                      | kernel:1: cannot read the parameter ""
          """)
  void aBadSignatureIsRefusedWithItsLine(String lines, String message) {
    assertThatExceptionOfType(KernelCompileException.class)
        .isThrownBy(() -> Kernel.of(lines.replace('~', '\n')))
        .withMessageStartingWith(message);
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
        .withMessageStartingWith("kernel:2: the type COUNT is not set");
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
