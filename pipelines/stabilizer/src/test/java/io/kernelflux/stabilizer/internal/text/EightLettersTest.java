package io.kernelflux.stabilizer.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EightLettersTest {
  @Test
  void classifiesEveryByteInEveryPosition() {
    for (int position = 0; position < 8; position++) {
      for (int c = 0; c < 256; c++) {
        int shift = 8 * position;
        long text = (0x5F5F_5F5F_5F5F_5F5FL & ~(0xFFL << shift)) | ((long) c << shift);
        boolean letter = "_IXYZixyz".indexOf(c) >= 0;
        assertThat(Long.numberOfTrailingZeros(EightLetters.nonLetters(text)) / 8)
            .as("byte %d", c)
            .isEqualTo(letter ? 8 : position);
        if (letter) {
          assertThat(EightLetters.xBits(text)).isEqualTo("XYxy".indexOf(c) < 0 ? 0 : 1 << position);
          assertThat(EightLetters.zBits(text)).isEqualTo("ZYzy".indexOf(c) < 0 ? 0 : 1 << position);
        }
      }
    }
  }
}
