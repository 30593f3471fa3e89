package io.kernelflux.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class BarTest {
  private static final int COLUMNS = 60;

  @Test
  void longWorkDrawsOnOneLineAndThenWipesIt() {
    String drawn = draw(COLUMNS, Duration.ZERO);

    assertThat(drawn).contains("Reading", "50%").doesNotContain("\n");
    assertThat(drawn.split("\r")).allMatch(frame -> frame.length() < COLUMNS);
    assertThat(drawn).endsWith("\r" + " ".repeat(COLUMNS - 1) + "\r");
  }

  @Test
  void shortWorkDrawsNothing() {
    assertThat(draw(COLUMNS, Duration.ofDays(1))).isEmpty();
  }

  @Test
  void nothingIsDrawnWithoutATerminal() {
    assertThat(draw(0, Duration.ZERO)).isEmpty();
  }

  private static String draw(int columns, Duration patience) {
    ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    Streams streams =
        new Streams(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintStream(terminal, true, UTF_8),
            columns);
    try (Bar bar = new Bar("Reading", streams, patience)) {
      bar.update(1, 2);
    }
    return terminal.toString(UTF_8);
  }
}
