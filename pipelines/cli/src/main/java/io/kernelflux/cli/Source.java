package io.kernelflux.cli;

import io.kernelflux.stabilizer.PauliText;
import io.kernelflux.stabilizer.Tableau;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Reads a command's input from a file, or from standard input. */
final class Source {
  private Source() {}

  static Tableau readTableau(Path file, Streams streams) {
    try (Bar bar = new Bar("Reading", streams)) {
      return Blocking.await(
          file.equals(Streams.DASH)
              ? PauliText.read(streams.in(), "<stdin>")
              : PauliText.read(file, bar::update));
    } catch (UncheckedIOException unreadable) {
      // That is bad input, whereas a failed write is a failed run.
      throw new IllegalArgumentException(unreadable.getMessage(), unreadable);
    }
  }
}
