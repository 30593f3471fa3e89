package io.kernelflux.files.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class NpyHeaderTest {
  private static final String TEXT = "{'descr': '>f8', 'fortran_order': True, 'shape': (3, 40), }";

  @Test
  void bothVersionsGiveTheTypeTheOrdersAndTheShape() throws IOException {
    NpyHeader expected = new NpyHeader('f', 8, ByteOrder.BIG_ENDIAN, true, List.of(3L, 40L));

    assertThat(read(versionOne(TEXT))).contains(expected);
    assertThat(read(NpyHeader.SIGNATURE + "\2\0" + (char) TEXT.length() + "\0\0\0" + TEXT))
        .contains(expected);
  }

  @Test
  void whatIsNoPlainArrayGivesNothing() throws IOException {
    assertThat(read("PK" + versionOne(TEXT))).isEmpty();
    assertThat(read(versionOne(TEXT.replace("'>f8'", "[('a', '<f8')]")))).isEmpty();
    assertThat(read(versionOne(TEXT.replace("40", "9".repeat(19))))).isEmpty();
    assertThat(read(NpyHeader.SIGNATURE + "\2\0\0\0\0\177")).isEmpty();
  }

  @Test
  void everyTruncationIsAnEndOfFile() {
    String whole = versionOne(TEXT);
    for (int length = 0; length < whole.length(); length++) {
      String start = whole.substring(0, length);
      assertThatThrownBy(() -> read(start)).isInstanceOf(EOFException.class);
    }
  }

  private static String versionOne(String text) {
    return NpyHeader.SIGNATURE + "\1\0" + (char) text.length() + "\0" + text;
  }

  private static Optional<NpyHeader> read(String bytes) throws IOException {
    return NpyHeader.read(new ByteArrayInputStream(bytes.getBytes(ISO_8859_1)));
  }
}
