package io.kernelflux.cli.common;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;

/**
 * The standard streams of one run.
 *
 * @param out for results; unlike {@link System#out}, it throws when it cannot be written
 * @param err for messages and progress bars
 * @param columns the width of the terminal behind {@code err}, or 0 if there is none
 */
public record Streams(InputStream in, OutputStream out, PrintStream err, int columns) {
  /** The file name that stands for standard input or output. */
  public static final Path DASH = Path.of("-");

  /** Java cannot tell whether standard error is a terminal, so the launcher says. */
  public static Streams ofProcess() {
    int columns = Integer.getInteger("kernelflux.columns", 0);
    return new Streams(System.in, new FileOutputStream(FileDescriptor.out), System.err, columns);
  }

  public void note(String text) {
    err.println("kernelflux: note: " + text);
  }
}
