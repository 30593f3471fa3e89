package io.kernelflux.dec;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Locale;

/** One rectangle, as the triangles (0, 1, 2) and (0, 2, 3), in each format. */
final class RectangleFiles {
  static final double[] POINTS = {0, 0, 0, 4, 0, 0, 4, 3, 0, 0, 3, 0};

  static final String OBJ =
      """
      # A comment that ends in a backslash, C:\\
      mtllib absent.mtl
      v 0 0 0 1
      v 4. 0 0 0.5 0.5 0.5
      vt 0 0
      v 0.4D+01 3e0 +0
      l 1 2
      f 1/1/1 2//1 \\
        -1/1 4 # The last is defined later.
      v 0 3 0
      """;
  static final String STL =
      """
      solid first part
      facet normal -1.#IND nan 0
       outer loop
        vertex 0 0 0
        vertex 4 0 0
        vertex 4 3 0
       endloop
      endfacet
      endsolid first part
      solid
      facet normal 0 0 1 outer loop
        vertex -0 0 0
        vertex 4.0E+000 3 0
        vertex 0 3 0
       endloop
      endfacet
      endsolid
      """;
  private static final String PLY_ELEMENTS =
      """
      comment The order of properties is free.
      element vertex 4
      property double y
      property uchar red
      property float x
      property short z
      element face 1
      property list uchar float texcoord
      property list ushort uint vertex_index
      end_header
      """;
  static final String PLY =
      "ply\nformat ascii 1.0\n"
          + PLY_ELEMENTS
          + "0 9 0 0\n0 9 4 0\n3 9 4 0\n3 9 0 0\n1 nan 4 0 1 2 3\n";
  static final String PLY_STRIP =
      """
      ply
      format ascii 1.0
      element vertex 4
      property float x
      property float y
      element tristrips 1
      property list int int vertex_indices
      end_header
      0 0
      4 0
      4 3
      0 3
      6 1 2 0 3 3 -1
      """;
  static final String OFF = "COFF4 1 0\n0 0 0 1 1 1 1\n4 0 0\n4 3 0\n0 3 0\n4 0 1 2 3 9\n";
  static final String GMSH_2 =
      """
      $MeshFormat
      2.2 0 8
      $EndMeshFormat
      $PhysicalNames
      1
      2 1 "$Nodes # 1"
      $EndPhysicalNames
      $Nodes
      5
      70 0 0 0
      5 4 0 0
      8 9 9 9
      4000000000 4 3 0
      1 0 3 0
      $EndNodes
      $Elements
      3
      1 15 2 0 1 8
      2 3 3 0 1 -4 70 5 4000000000 1
      3 1 0 70 8
      $EndElements
      """;
  static final String GMSH_4 =
      """
      $MeshFormat
      4.1 0 8
      $EndMeshFormat
      $Nodes
      2 4 1 4
      0 1 0 1
      1
      0 0 0
      2 1 1 3
      4
      2
      3
      4 0 0 0.5 0.5
      4 3 0 0.5 0.5
      0 3 0 0.5 0.5
      $EndNodes
      $Elements
      1 2 1 2
      2 1 2 2
      1 1 4 2
      2 1 2 3
      $EndElements
      """;

  private RectangleFiles() {}

  static byte[] binaryStl(int count) {
    ByteBuffer file = start(LITTLE_ENDIAN, "%-80s".formatted("solid, but binary")).putInt(count);
    for (int[] triangle : new int[][] {{0, 1, 2}, {0, 2, 3}}) {
      file.putFloat(Float.NaN).putFloat(0).putFloat(0);
      for (int i = 0; i < 9; i++) {
        file.putFloat((float) POINTS[3 * triangle[i / 3] + i % 3]);
      }
      file.putShort((short) 0);
    }
    return end(file);
  }

  static byte[] binaryPly(ByteOrder order) {
    String format = "binary_" + order.toString().toLowerCase(Locale.ROOT);
    ByteBuffer file = start(order, "ply\nformat " + format + " 1.0\n" + PLY_ELEMENTS);
    for (int v = 0; v < 4; v++) {
      file.putDouble(POINTS[3 * v + 1]).put((byte) '\n').putFloat((float) POINTS[3 * v]);
      file.putShort((short) 0);
    }
    file.put((byte) 1).putFloat(0).putShort((short) 4);
    return end(putInts(file, 0, 1, 2, 3));
  }

  static byte[] binaryOff() {
    ByteBuffer file = putInts(start(BIG_ENDIAN, "OFF BINARY\n"), 4, 1, 0);
    Arrays.stream(POINTS).forEach(coordinate -> file.putFloat((float) coordinate));
    return end(putInts(file, 4, 0, 1, 2, 3, 1).putFloat(1));
  }

  static byte[] binaryGmsh() {
    ByteBuffer file = start(BIG_ENDIAN, "$MeshFormat\n2.2 1 8\n").putInt(1);
    file.put("\n$EndMeshFormat\n$Nodes\n4\n".getBytes(UTF_8));
    for (int v = 0; v < 4; v++) {
      file.putInt(10 + v).putDouble(POINTS[3 * v]).putDouble(POINTS[3 * v + 1]).putDouble(0);
    }
    file.put("\n$EndNodes\n$Elements\n2\n".getBytes(UTF_8));
    putInts(file, 2, 2, 1, 1, 0, 10, 11, 12, 2, 0, 10, 12, 13);
    return end(file.put("\n$EndElements".getBytes(UTF_8)));
  }

  private static ByteBuffer start(ByteOrder order, String header) {
    return ByteBuffer.allocate(1024).order(order).put(header.getBytes(UTF_8));
  }

  private static ByteBuffer putInts(ByteBuffer file, int... values) {
    Arrays.stream(values).forEach(file::putInt);
    return file;
  }

  private static byte[] end(ByteBuffer file) {
    byte[] bytes = new byte[file.position()];
    file.get(0, bytes);
    return bytes;
  }
}
