package io.kernelflux.cli;

import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.MeshFiles;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a command's mesh from a file or standard input, or generates it. */
final class MeshSource {
  static final String HELP =
      "OBJ, STL, PLY, OFF or Gmsh; - for standard input; or line:N, grid:NxM, icosphere:N or"
          + " box:NxMxK.";

  private static final Pattern SHAPE =
      Pattern.compile("(line|grid|icosphere|box):(\\d{1,9}(x\\d{1,9}){0,2})");

  private MeshSource() {}

  static Mesh read(String argument, Streams streams) {
    Matcher shape = SHAPE.matcher(argument);
    if (shape.matches()) {
      int[] sizes =
          Pattern.compile("x").splitAsStream(shape.group(2)).mapToInt(Integer::parseInt).toArray();
      return Blocking.awaitCall(() -> generate(shape.group(1), sizes));
    }
    Path file = Path.of(argument);
    try (Bar bar = new Bar("Reading", streams)) {
      return Source.await(
          file.equals(Streams.DASH)
              ? MeshFiles.read(streams.in(), Source.STANDARD_INPUT)
              : MeshFiles.read(file, bar::update));
    }
  }

  /** One size stands for all the axes. */
  private static Mesh generate(String shape, int[] sizes) {
    int last = sizes.length - 1;
    return switch (shape + sizes.length) {
      case "line1" -> Mesh.line(sizes[0], 1);
      case "icosphere1" -> Mesh.icosphere(sizes[0]);
      case "grid1", "grid2" -> Mesh.grid(sizes[0], sizes[last]);
      case "box1", "box3" -> Mesh.box(sizes[0], sizes[last / 2], sizes[last]);
      default ->
          throw new IllegalArgumentException(
              "A %s cannot have %d sizes. MESH is %s".formatted(shape, sizes.length, HELP));
    };
  }
}
