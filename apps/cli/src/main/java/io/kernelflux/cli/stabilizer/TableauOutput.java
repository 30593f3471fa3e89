package io.kernelflux.cli.stabilizer;

import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.OutputOption;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.stabilizer.Picture;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import io.kernelflux.stabilizer.TableauFormat;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code -o}, {@code --format} and {@code --picture}, for every command that gives a tableau. */
final class TableauOutput {
  @Mixin private final OutputOption output = new OutputOption();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "pauli, check-matrix or binary. Default: binary for -o *.kft, or else pauli.")
  private @Nullable TableauFormat format;

  @Mixin private final PictureOption picture = new PictureOption();

  /** Refuses mistyped paths now, and returns what will write the result. */
  Consumer<Tableau> checked(Streams streams) {
    Destination rows = output.destination(streams);
    Optional<Destination> png = picture.destination(streams);
    if (png.isPresent() && png.get().isStandardOutput() && rows.isStandardOutput()) {
      throw new IllegalArgumentException(
          "The picture and the rows would both go to standard output. Give one of them a file.");
    }
    TableauFormat chosen = format();
    return tableau -> {
      if (chosen == TableauFormat.CHECK_MATRIX && Arrays.stream(tableau.phases()).sum() > 0) {
        streams.note("a check matrix leaves out the rows' signs.");
      }
      png.ifPresent(file -> write(Blocking.awaitCall(() -> Picture.of(tableau)), file));
      write(tableau, chosen, rows, streams);
    };
  }

  static void write(Picture picture, Destination destination) {
    destination.write(picture::write, picture::write);
  }

  static void write(
      Tableau tableau, TableauFormat format, Destination destination, Streams streams) {
    // Only a file gets a bar: it would draw over the rows, or over the pager that shows them.
    try (Bar bar = new Bar("Writing", streams)) {
      destination.write(
          out -> TableauFiles.write(tableau, out, format),
          path -> TableauFiles.write(tableau, path, format, bar::update));
    }
  }

  TableauFormat format() {
    return format != null ? format : TableauFormat.forName(output.path());
  }

  /** The folder for the results of many inputs, unless they go to standard output. */
  Optional<Path> folder() {
    return Optional.of(output.path()).filter(path -> !path.equals(Streams.DASH));
  }

  /** The format for the results of many inputs. */
  TableauFormat formatOfMany() {
    return format != null ? format : TableauFormat.PAULI;
  }
}
