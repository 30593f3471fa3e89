package io.kernelflux.reference;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TextureTest {
  @ParameterizedTest
  @EnumSource
  void aSeedGivesOneTableau(Texture texture) {
    assertThat(texture.generate(30, 200, 1).words())
        .isEqualTo(texture.generate(30, 200, 1).words())
        .isNotEqualTo(texture.generate(30, 200, 2).words());
  }

  @Test
  void theTexturesHaveTheRanksThatTheirNamesPromise() {
    assertThat(formOf(Texture.DENSE).rank()).isEqualTo(140);
    assertThat(formOf(Texture.COMMUTING).rank()).isEqualTo(70);
    assertThat(formOf(Texture.DEPENDENT).rank()).isBetween(20, 50);
    assertThat(formOf(Texture.MOSTLY_Z).xRank()).isBetween(1, 20);
  }

  private static Reduction formOf(Texture texture) {
    return Reduction.standard(texture.generate(200, 70, 1));
  }
}
