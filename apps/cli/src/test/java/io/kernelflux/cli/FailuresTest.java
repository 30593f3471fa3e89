package io.kernelflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.cli.common.Failures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailuresTest {
  private static final String[] RANDOM = {"stabilizer", "random", "--qubits", "5"};

  @Test
  void aClosedPipeEndsTheRunQuietly() throws IOException {
    assertThat(intoClosedPipe("", RANDOM)).isEqualTo(new Run(0, "", ""));
  }

  @Test
  void aClosedPipeNeverTurnsNoIntoSuccess(@TempDir Path folder) throws IOException {
    String good = Files.writeString(folder.resolve("good.txt"), "Z\n").toString();
    String bad = Files.writeString(folder.resolve("bad.txt"), "Q\n").toString();

    assertThat(intoClosedPipe("X_\nZ_\n", "stabilizer", "check", "-").status()).isOne();
    assertThat(intoClosedPipe("X\n", "stabilizer", "equal", "-", good).status()).isOne();
    assertThat(intoClosedPipe("Z\n", "stabilizer", "equal", "-", good).status()).isZero();
    assertThat(intoClosedPipe("", "canonicalize", good, bad).status()).isEqualTo(2);
  }

  @Test
  void aClosedPipeCostsNoOtherOutput(@TempDir Path folder) throws IOException {
    Path rows = folder.resolve("rows.txt");

    intoClosedPipe("Z\n", "canonicalize", "-", "--facts", "-", "-o", "" + rows).result();
    assertThat(rows).hasContent("+Z");
    intoClosedPipe("X 0\nM 0\n", "stabilizer", "run", "-", "--measurements", "-", "-o", "" + rows)
        .result();
    assertThat(rows).hasContent("-Z");
  }

  @Test
  void aFullDiskIsAFailedRun() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("No space left on device");
          }
        };

    Run run = Run.on(InputStream.nullInputStream(), full, RANDOM);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("No space left on device");
  }

  @Test
  void anInterruptCancelsQuietlyAndLeavesTheOldOutput(@TempDir Path folder) throws IOException {
    Path output = Files.writeString(folder.resolve("out.txt"), "old");
    Pipe endless = Pipe.open();

    Run run;
    try (InputStream in = Channels.newInputStream(endless.source())) {
      Thread.currentThread().interrupt();
      run = Run.on(in, OutputStream.nullOutputStream(), "canonicalize", "-", "-o", "" + output);
    } finally {
      Thread.interrupted();
      endless.sink().close();
    }

    assertThat(run).isEqualTo(new Run(130, "", ""));
    assertThat(output).hasContent("old");
  }

  @Test
  void tooLargeIsBadInput() {
    assertThat(report(new DeviceMemoryException("It does not fit.")).refusal()).contains("not fit");
    assertThat(report(new OutOfMemoryError()).refusal()).contains("-Xmx");
  }

  @Test
  void aFaultIsOneMessageAndOnlyABugHasAStackTrace() {
    Run fault = report(new DeviceException("The kernel failed."));
    Run bug = report(new NullPointerException());

    assertThat(fault.err()).hasLineCount(1);
    assertThat(bug.err()).contains("internal error", "\tat ");
    assertThat(List.of(fault.status(), bug.status())).containsOnly(1);
  }

  private static Run intoClosedPipe(String input, String... args) throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
      return Run.on(new ByteArrayInputStream(input.getBytes(UTF_8)), out, args);
    }
  }

  private static Run report(Throwable failure) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Failures.report(failure, new PrintStream(err, true, UTF_8));
    return new Run(status, "", err.toString(UTF_8));
  }
}
