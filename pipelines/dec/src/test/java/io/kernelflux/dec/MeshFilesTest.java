package io.kernelflux.dec;

import static io.kernelflux.dec.RectangleFiles.GMSH_2;
import static io.kernelflux.dec.RectangleFiles.GMSH_4;
import static io.kernelflux.dec.RectangleFiles.OBJ;
import static io.kernelflux.dec.RectangleFiles.OFF;
import static io.kernelflux.dec.RectangleFiles.PLY;
import static io.kernelflux.dec.RectangleFiles.PLY_STRIP;
import static io.kernelflux.dec.RectangleFiles.POINTS;
import static io.kernelflux.dec.RectangleFiles.STL;
import static io.kernelflux.dec.RectangleFiles.binaryGmsh;
import static io.kernelflux.dec.RectangleFiles.binaryOff;
import static io.kernelflux.dec.RectangleFiles.binaryPly;
import static io.kernelflux.dec.RectangleFiles.binaryStl;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.kernelflux.FileFormatException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

class MeshFilesTest {
  static Stream<String> texts() {
    return Stream.of(OBJ, STL, PLY, PLY_STRIP, OFF, GMSH_2, GMSH_4);
  }

  static Stream<byte[]> binaries() {
    return Stream.of(
        binaryStl(2), binaryPly(LITTLE_ENDIAN), binaryPly(BIG_ENDIAN), binaryOff(), binaryGmsh());
  }

  @ParameterizedTest
  @MethodSource("texts")
  void readsTextHoweverItWasSaved(String text) throws IOException {
    for (String saved :
        List.of(
            text,
            text.strip(),
            text.toUpperCase(Locale.ROOT),
            text.replace("\n", "\r\n"),
            text.replace("\n", "\r"),
            text.replace(" ", " \t"),
            text.replace("0\n", "0 \n\n"),
            "\uFEFF\n" + text)) {
      assertRectangle(saved.getBytes(UTF_8));
    }
    assertRectangle(text.getBytes(UTF_16));
    assertRectangle(gzip(text.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @MethodSource("binaries")
  void readsBinary(byte[] file) throws IOException {
    assertRectangle(file);
    assertRectangle(gzip(file));
  }

  @ParameterizedTest
  @MethodSource("binaries")
  void refusesEveryTruncationOfABinaryFile(byte[] file) {
    for (int length = 0; length < file.length; length++) {
      byte[] start = Arrays.copyOf(file, length);
      assertThatThrownBy(() -> read(start)).isInstanceOf(FileFormatException.class);
    }
  }

  @Test
  void damageGivesAMeshOrARefusalAndNeverACrash() {
    Random random = new Random(1);
    byte[] awkward = " \n-9#/\\e.\0\u00FF\u007F".getBytes(ISO_8859_1);
    Stream.concat(texts().map(text -> text.getBytes(UTF_8)), binaries())
        .forEach(
            file -> {
              for (int trial = 0; trial < 300; trial++) {
                int length = trial % 4 == 0 ? 1 + random.nextInt(file.length) : file.length;
                byte[] damaged = Arrays.copyOf(file, length);
                damaged[random.nextInt(length)] = awkward[random.nextInt(awkward.length)];
                Throwable failure = catchThrowable(() -> read(damaged));
                if (failure != null) {
                  assertThat(failure).isInstanceOf(FileFormatException.class);
                }
              }
            });
  }

  @Test
  void readsWordsThatStraddleItsBuffer() {
    StringBuilder obj = new StringBuilder();
    double[] points = new Random(2).doubles(3 * 5000).toArray();
    for (int v = 0; v < 5000; v++) {
      obj.append("v %s %s %s\r\n".formatted(points[3 * v], points[3 * v + 1], points[3 * v + 2]));
      obj.append(v == 0 ? "" : "l -2 -1\r\n");
    }

    assertThat(read(obj.toString()).points()).isEqualTo(points);
    assertThatThrownBy(() -> read(obj + "l 1")).hasMessageStartingWith("mesh:10000: ");
  }

  @Test
  void findsGmshNodesByTagNotByPosition() {
    Mesh mesh =
        read(
            """
            $MeshFormat
            4.1 0 8
            $EndMeshFormat
            $Nodes
            1 4 1 4
            2 1 0 4
            1 4 2 3
            0 0 0
            5 5 0
            1 0 0
            0 1 0
            $EndNodes
            $Elements
            1 2 1 2
            2 1 2 2
            1 1 2 3
            2 2 4 3
            $EndElements
            """);

    assertThat(mesh.summary().measure()).isEqualTo(5);
    assertThat(mesh.simplices(2)).containsExactly(0, 2, 3, 1, 2, 3);
  }

  @Test
  void keepsOnceWhatGmshRepeatsForEachGroup() {
    String again = "4 3 1 7 70 5 4000000000 1\n5 2 2 8 1 1 4000000000 70\n$EndElements";

    assertRectangle(
        GMSH_2
            .replace("$Elements\n3", "$Elements\n5")
            .replace("$EndElements", again)
            .getBytes(UTF_8));
  }

  @Test
  void dropsCollapsedFacetsWithANote() {
    String collapsed =
        "facet\nouter loop\nvertex 0 0 0\nvertex %s\nvertex -0 0 0\nendloop\nendfacet\n";
    String facets = collapsed.formatted("4 3 0") + collapsed.formatted("0 0 0");
    byte[] file = STL.replace("endsolid first", facets + "endsolid first").getBytes(UTF_8);

    assertRectangle(file);
    assertThat(notesOn(file))
        .containsExactly(
            "mesh: dropped 2 facets with two equal corners, from facet 1, which ends on line 14."
                + " Facets are counted from 0.");

    byte[] binary = binaryStl(2);
    System.arraycopy(binary, 96, binary, 108, 12);
    assertThat(read(binary).summary().measure()).isEqualTo(6);
    assertThat(notesOn(binary))
        .singleElement()
        .asString()
        .contains("a facet with two equal corners: facet 0.");
  }

  @Test
  void notesALastLineThatMayBeCutShort() {
    for (String text : List.of(OBJ, PLY, PLY_STRIP, OFF)) {
      assertThat(notesOn(text.strip().getBytes(UTF_8)))
          .containsExactly(
              "mesh:%d: the last line has no line end, so it may be cut short."
                  .formatted(text.lines().count()));
      assertThat(notesOn((text.strip() + " # done").getBytes(UTF_8))).isEmpty();
    }
    Stream.concat(
            Stream.concat(texts(), Stream.of(STL.strip(), GMSH_2.strip()))
                .map(text -> text.getBytes(UTF_8)),
            binaries())
        .forEach(whole -> assertThat(notesOn(whole)).isEmpty());
  }

  @Test
  void dropsAnObjVertexThatNoFaceUses() {
    String text = "v 0 0 0\nv 1 0 0\nv 7 7 7\nv 0 1 0\nf 1 2 4\n";
    Mesh mesh = read(text);

    assertThat(notesOn(text.getBytes(UTF_8)))
        .containsExactly("mesh: no cell uses 1 of the 4 vertices, so the file may be cut short.");
    assertThat(mesh.points()).containsExactly(0, 0, 0, 1, 0, 0, 0, 1, 0);
    assertThat(Arrays.stream(mesh.dualVolumes(0, Dual.BARYCENTRIC))).allMatch(area -> area > 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          0 | v 0 3 0       | v 0 nan 0        | :10: a coordinate must be a finite number
          0 | v 0 3 0       | v 0 1e999 0      | :10: a coordinate must be a finite number
          0 | v 0 3 0       | v 0 3 1.#INF     | :10: expected a coordinate
          0 | v 0 3 0       | v 0 3,5 0        | :10: '3,5' has a comma
          0 | v 0 3 0       | v 0 3            | :10: the line ends where a coordinate should be
          0 | v 0 3 0       | v0 3 0           | :10: expected an OBJ statement
          0 | v 0 3 0       | v 0 3 0 v 1 1 0  | :10: another statement, 'v', begins in this line
          0 | v 0 3 0       | v 8 6 0          | :9: this polygon has no area, runs back over itself
          0 | -1/1 4        | -1/1 5           | :9: vertex index 5 is out of range: there are 4
          0 | -1/1 4        | -1/1 0           | :9: vertex index 0 is out of range
          0 | -1/1 4        | -4 4             | :9: vertex index -4 is out of range
          0 | -1/1 4        | 3 4294967297     | :9: vertex index 4294967297 is out of range
          0 | l 1 2         | p 1 9            | :7: vertex index 9 is out of range
          0 | -1/1 4        | 2                | :9: triangle 0 (vertices 0, 1, 1) has a repeated
          1 | vertex 0 3 0  | ""               | :15: expected a facet's 3 vertices
          2 | vertex 4      | vertex 2147483648 | :4: the count of element vertex is 2147483648
          2 | face 1        | face 100000000   | :18: the file ends at face 1 of 100000000
          2 | face 1        | face 0           | :17: the file goes on after all
          2 | vertex 4      | vertex 5         | :17: expected the end of vertex 4 of 5
          2 | vertex_index  | corners          | : the header gives element face no list
          2 | 0 1 2 3       | 0 1 2 4          | :17: vertex index 4 is out of range
          4 | COFF4 1       | OFF 4 -1         | :1: the number of faces is -1
          4 | COFF4         | 4OFF 4           | :1: 4OFF and nOFF are not supported
          5 | 2.2 0         | 4 0              | :2: Gmsh format 4.0 is not supported
          5 | 8 9 9 9       | 5 9 9 9          | :12: node 5 is defined twice
          5 | 0 70 8        | 0 70 9           | :20: node 9 is out of range
          5 | 3 1 0 70 8    | 3 8 0 70 8 9     | :20: node 9 is out of range
          5 | 3 1 0 70 8    | 3 2 1 0 70 4000000000 1 | :20: triangle 2 (vertices 0, 3, 4) is given twice
          5 | 2 3 3         | 2 5 3            | :19: element type 5 (a hexahedron) is not
          5 | $EndElements  | ""               | :22: the file ends where $EndElements should be
          6 | 2 4 1 4       | 2 9 1 4          | :15: the section counts 9 nodes, but its blocks
          6 | 2 1 2 3       | 2 2 4 1          | :21: triangle 1 (vertices 0, 1, 2) is given twice
          """)
  void refusesWithTheLineAndTheCause(int sample, String good, String bad, String message) {
    String text = texts().toList().get(sample).replace(good, bad);

    assertThatThrownBy(() -> read(text))
        .isInstanceOf(FileFormatException.class)
        .hasMessageStartingWith("mesh" + message);
  }

  @Test
  void refusesABinaryStlWhoseCountIsWrong() {
    assertThatThrownBy(() -> read(binaryStl(1 << 31))).hasMessageContaining("is 2147483648");
    assertThatThrownBy(() -> read(binaryStl(1 << 26))).hasMessageContaining("triangle 2 of 671");
    assertThatThrownBy(() -> read(binaryStl(1))).hasMessageContaining("but more follow");
  }

  @Test
  void refusesWhatIsNoMesh(@TempDir Path folder) {
    assertThatThrownBy(() -> read(" \n")).hasMessage("mesh: the file is empty.");
    assertThatThrownBy(() -> read("<html>")).hasMessageContaining("not OBJ, STL, PLY, OFF, Gmsh");
    assertThatThrownBy(() -> read("v 0 0 0")).hasMessageContaining("no lines, faces or tetrahedra");
    assertThatThrownBy(() -> read("v " + "1".repeat(100_000))).hasMessageContaining("over 4096");
    StepVerifier.create(MeshFiles.read(folder.resolve("absent.obj")))
        .verifyError(UncheckedIOException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"l 1 4\nf 1 2 3\n", "f 1 2 3\nl 1 4\n"})
  void anIndexMustBeInRangeEvenInAnElementThatMakesNoCell(String elements) {
    byte[] file = ("v 0 0 0\nv 1 0 0\nv 0 1 0\n" + elements).getBytes(UTF_8);
    int line = elements.startsWith("l") ? 4 : 5;

    StepVerifier.create(MeshFiles.read(new ByteArrayInputStream(file), "m.obj"))
        .verifyErrorMessage(
            "m.obj:"
                + line
                + ": vertex index 4 is out of range: there are 3 vertices, counted from 1.");
  }

  private static void assertRectangle(byte[] file) {
    Mesh mesh = read(file);
    assertThat(mesh.points()).containsExactly(POINTS);
    assertThat(mesh.simplices(2)).containsExactly(0, 1, 2, 0, 2, 3);
    assertThat(mesh.summary().flipped()).hasValue(0);
    assertThat(mesh.sign(0)).isOne();
  }

  private static Mesh read(String text) {
    return read(text.getBytes(UTF_8));
  }

  private static Mesh read(byte[] file) {
    return requireNonNull(
        MeshFiles.read(new ByteArrayInputStream(file), "mesh", note -> {}).block());
  }

  private static List<String> notesOn(byte[] file) {
    List<String> notes = new ArrayList<>();
    MeshFiles.read(new ByteArrayInputStream(file), "mesh", notes::add).block();
    return notes;
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
