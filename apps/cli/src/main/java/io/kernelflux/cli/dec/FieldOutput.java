package io.kernelflux.cli.dec;

import static io.kernelflux.dec.FieldType.PRIMAL0;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldFiles;
import io.kernelflux.dec.FieldPicture;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.VtkFiles;
import io.kernelflux.files.FileIo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code -o} for fields, in the format that the file's name asks for. */
final class FieldOutput {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Writes the result to a file: for ParaView if it ends in .vtu, as a picture if in .png,"
              + " and else as text.")
  private String name = Streams.DASH.toString();

  @Mixin private final FieldPictureOptions pictures = new FieldPictureOptions();

  /** Whether the path is a place for a series of frames, and not for one result. */
  boolean namesASeries() {
    return hasExtension(".pvd") || name.endsWith("/") || Files.isDirectory(file());
  }

  /** Refuses bad options now, rather than after the work, and gives the place for a report. */
  Destination checked(Streams streams) {
    if (Stream.of(".pvd", ".vtk", ".jpg", ".jpeg", ".npy").anyMatch(this::hasExtension)) {
      throw new IllegalArgumentException(
          "Cannot write " + name + " in that format. Use .vtu, .png or text.");
    }
    FieldPicture unused = pictureOf(Field.constant(Mesh.line(1, 1), PRIMAL0, 0), Dual.BARYCENTRIC);
    return Destination.checked(file(), streams);
  }

  /** Returns the type that a file of these results would read back as, if it would. */
  Optional<FieldType> storedType(List<FieldType> results) {
    return isText() && results.size() == 1 ? Optional.of(results.get(0)) : Optional.empty();
  }

  boolean isText() {
    return !hasExtension(".vtu") && !hasExtension(".png");
  }

  /** Gives up the path, so that results go to standard output. */
  Path takeFile() {
    Path taken = file();
    name = Streams.DASH.toString();
    return taken;
  }

  FieldPicture pictureOf(Field field, Dual dual) {
    return pictures.pictureOf(field, dual);
  }

  /** A picture shows the first field. As text, several fields each follow a line "# NAME". */
  void write(Map<String, Field> fields, Dual dual, Streams streams) {
    if (hasExtension(".vtu")) {
      VtkFiles.write(fields, dual, file()).block();
    } else if (hasExtension(".png")) {
      pictureOf(fields.values().iterator().next(), dual).write(file()).block();
    } else {
      FileIo.Printer text =
          (out, meter) -> {
            for (Map.Entry<String, Field> field : fields.entrySet()) {
              out.write((fields.size() > 1 ? "# " + field.getKey() + "\n" : "").getBytes(UTF_8));
              FieldFiles.write(field.getValue(), out).block();
            }
          };
      Destination.checked(file(), streams).write(text);
    }
  }

  Path file() {
    return Path.of(name);
  }

  private boolean hasExtension(String extension) {
    return name.toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
