package io.kernelflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.internal.io.WholeFile;
import io.kernelflux.stabilizer.Picture;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import io.kernelflux.stabilizer.TableauFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a result goes: standard output, or a file that is replaced only when it is whole. */
final class Destination {
  private final Path file;
  private final Streams streams;

  private Destination(Path file, Streams streams) {
    this.file = file;
    this.streams = streams;
  }

  /** Refuses a mistyped path now, rather than after the work. */
  static Destination checked(Path file, Streams streams) {
    Destination destination = new Destination(file, streams);
    if (!destination.isStandardOutput()) {
      destination.requireWritable();
    }
    return destination;
  }

  Path file() {
    return file;
  }

  void write(Tableau tableau) {
    write(tableau, TableauFormat.forName(file));
  }

  void write(Picture picture) {
    (isStandardOutput() ? picture.write(streams.out()) : picture.write(file)).block();
  }

  void write(Tableau tableau, TableauFormat format) {
    if (isStandardOutput()) {
      // No bar: it would draw over the rows, or over the pager that shows them.
      TableauFiles.write(tableau, streams.out(), format).block();
      return;
    }
    try (Bar bar = new Bar("Writing", streams)) {
      TableauFiles.write(tableau, file, format, bar::update).block();
    }
  }

  void write(String report) {
    write(out -> out.write(report.getBytes(UTF_8)));
  }

  void write(WholeFile.Content content) {
    try {
      if (isStandardOutput()) {
        content.writeTo(streams.out());
        streams.out().flush();
      } else {
        WholeFile.write(file, content);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(cannotWrite(String.valueOf(e.getMessage())), e);
    }
  }

  boolean isStandardOutput() {
    return file.equals(Streams.DASH);
  }

  private void requireWritable() {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new IllegalArgumentException(cannotWrite("it is a folder, not a file"));
    }
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(cannotWrite("there is no folder " + folder));
    }
    if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw new IllegalArgumentException(cannotWrite("permission denied"));
    }
  }

  private String cannotWrite(String reason) {
    return "Cannot write %s: %s.".formatted(isStandardOutput() ? "the output" : file, reason);
  }
}
