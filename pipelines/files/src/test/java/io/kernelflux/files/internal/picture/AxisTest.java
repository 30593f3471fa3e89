package io.kernelflux.files.internal.picture;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.files.internal.picture.Axis.Tick;
import org.junit.jupiter.api.Test;

class AxisTest {
  @Test
  void aLinearAxisIsWidenedToRoundTicks() {
    assertThat(Axis.covering("", 0.13, 0.6, false).ticks())
        .map(Tick::label)
        .containsExactly("0.1", "0.2", "0.3", "0.4", "0.5", "0.6");
    assertThat(Axis.covering("", 0, 2, true).ticks())
        .map(Tick::label)
        .containsExactly("0", "1", "2");
  }

  @Test
  void tinyAndHugeTicksHaveAnExponent() {
    assertThat(Axis.ticksWithin(-1.5e-9, 1e-9, 3))
        .map(Tick::label)
        .containsExactly("-1e-9", "0", "1e-9");
    assertThat(Axis.ticksWithin(-Double.MAX_VALUE, Double.MAX_VALUE, 4))
        .map(Tick::label)
        .containsExactly("-1e308", "0", "1e308");
  }

  @Test
  void aLogarithmicAxisSpansWholeDecades() {
    Axis axis = Axis.decades("", 2, 700);
    assertThat(axis.ticks()).map(Tick::label).containsExactly("1", "10", "100", "1000");
    assertThat(axis.fraction(10)).isBetween(0.333, 0.334);
  }
}
