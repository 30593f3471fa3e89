package io.kernelflux.cli;

import static io.kernelflux.dec.FieldType.PRIMAL0;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.ByteProgress;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldFiles;
import io.kernelflux.dec.FieldPicture;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.VtkFiles;
import io.kernelflux.internal.io.FileIo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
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
  Destination checked(String mesh, Streams streams) {
    if (Stream.of(".pvd", ".vtk", ".jpg", ".jpeg", ".npy").anyMatch(this::hasExtension)) {
      throw new IllegalArgumentException(
          "Cannot write " + name + " in that format. Use .vtu, .png or text.");
    }
    if (Files.isRegularFile(file())) {
      SeparateOutputs files = new SeparateOutputs();
      files.addInput(Path.of(mesh));
      files.addOutput(file(), "-o");
    }
    FieldPicture unused = pictureOf(Field.constant(Mesh.line(1, 1), PRIMAL0, 0), Dual.BARYCENTRIC);
    return Destination.checked(file(), streams);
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
      (file().equals(Streams.DASH)
              ? FileIo.write(streams.out(), ByteProgress.NONE, text)
              : FileIo.write(file(), ByteProgress.NONE, text))
          .block();
    }
  }

  private Path file() {
    return Path.of(name);
  }

  private boolean hasExtension(String extension) {
    return name.toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
