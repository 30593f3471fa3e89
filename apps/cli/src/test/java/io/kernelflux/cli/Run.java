package io.kernelflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.cli.common.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** One run of the command, in this process. */
record Run(int status, String out, String err) {
  static Run of(String... args) {
    return withInput("", args);
  }

  static Run withInput(String input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Run run = on(new ByteArrayInputStream(input.getBytes(UTF_8)), out, args);
    return new Run(run.status, out.toString(UTF_8), run.err);
  }

  static Run on(InputStream in, OutputStream out, String... args) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Streams streams = new Streams(in, out, new PrintStream(err, true, UTF_8), 0);
    int status = KernelfluxCommand.execute(streams, args);
    return new Run(status, "", err.toString(UTF_8));
  }

  /** The output of a run that must have succeeded in silence. */
  String result() {
    assertThat(err).isEmpty();
    assertThat(status).isZero();
    return out;
  }

  JsonNode json() throws IOException {
    return new ObjectMapper().readTree(result());
  }

  /** The one line of a run that must have been refused as bad input or usage. */
  String refusal() {
    assertThat(err).startsWith("kernelflux: ").hasLineCount(1);
    assertThat(out).isEmpty();
    assertThat(status).isEqualTo(2);
    return err;
  }
}
