package io.kernelflux.cli.dec;

import io.kernelflux.cli.common.Bar;
import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.MeshFiles;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a command's mesh from a file or standard input, or generates it. */
final class MeshSource {
  static final String HELP =
      "OBJ, STL, PLY, OFF, Gmsh, VTK, Medit or TetGen; - for standard input; or line:N, grid:NxM,"
          + " icosphere:N or box:NxMxK.";

  private static final Pattern SHAPE = Pattern.compile("(?i)(line|grid|icosphere|box):([^/]*)");

  private MeshSource() {}

  /** Returns nothing for a shape. A file of a shape's name is reached as ./grid:2. */
  static List<Path> filesOf(String argument) {
    return SHAPE.matcher(argument).matches() ? List.of() : MeshFiles.filesOf(Path.of(argument));
  }

  static Mesh read(String argument, Streams streams) {
    Matcher shape = SHAPE.matcher(argument);
    if (shape.matches()) {
      int[] sizes =
          Stream.of(shape.group(2).split("[xX]", -1))
              .mapToInt(size -> sizeOf(size, argument))
              .toArray();
      return Blocking.awaitCall(() -> generate(shape.group(1).toLowerCase(Locale.ROOT), sizes));
    }
    Path file = Path.of(argument);
    try (Bar bar = new Bar("Reading", streams)) {
      return Source.await(
          file.equals(Streams.DASH)
              ? MeshFiles.read(streams.in(), Source.STANDARD_INPUT, streams::note)
              : MeshFiles.read(file, bar::update, note -> bar.pause(() -> streams.note(note))));
    }
  }

  private static int sizeOf(String digits, String argument) {
    if (!digits.matches("[-+]?\\d+")) {
      throw new IllegalArgumentException(
          "%s: a shape's sizes are whole numbers, as in grid:20x30. For a file of that name, write ./%s."
              .formatted(argument, argument));
    }
    BigInteger size = new BigInteger(digits);
    if (size.bitLength() >= Integer.SIZE) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "A mesh may have 1 to %,d cells, and %s is beyond that.",
              Mesh.MAX_CELLS,
              argument));
    }
    return size.intValue();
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
