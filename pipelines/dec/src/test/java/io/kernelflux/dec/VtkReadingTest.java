package io.kernelflux.dec;

import static io.kernelflux.dec.BarFiles.bar;
import static io.kernelflux.dec.BarFiles.content;
import static io.kernelflux.dec.BarFiles.read;
import static io.kernelflux.dec.FieldType.DUAL0;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.FileFormatException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VtkReadingTest {
  private static final String TRIANGLE =
      """
      <VTKFile type="UnstructuredGrid" compressor="vtkZLibDataCompressor">
      <UnstructuredGrid><Piece NumberOfPoints="3" NumberOfCells="1">
      <Points><DataArray type="Float32" NumberOfComponents="3" format="ascii">
      0 0 0  4 0 0
      0 3 0
      </DataArray></Points>
      <Cells><DataArray type="Int32" Name="connectivity" format="ascii">
      0 1 2
      </DataArray><DataArray type="Int32" Name="offsets" format="ascii">3</DataArray>
      <DataArray type="UInt8" Name="types" format="ascii">5</DataArray></Cells>
      <CellData><DataArray type="Float64" Name="k" format="ascii">-inf</DataArray></CellData>
      </Piece></UnstructuredGrid></VTKFile>
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vtk-default.vtu",
        "vtk-ascii.vtu",
        "vtk-inline.vtu",
        "vtk-raw.vtu",
        "vtk-raw-blocks.vtu",
        "vtk-text-42.vtk",
        "vtk-binary-42.vtk",
        "vtk-text-51.vtk",
        "vtk-binary-51.vtk"
      })
  void dataArraysBecomeFieldsAndRegions(String file) {
    Mesh mesh = bar(file);

    assertThat(mesh.simplices(3)).isEqualTo(bar("text-41.msh").simplices(3));
    assertThat(mesh.fields()).containsOnlyKeys("T [°C]", "position", "CellEntityIds", "material");
    assertThat(mesh.field("T_C_"))
        .isEqualTo(Field.atVertices(mesh, (x, y, z) -> x + 2 * y + 4 * z));
    assertThat(mesh.field("position").values()).isEqualTo(mesh.points());
    assertThat(mesh.field("material").type()).isEqualTo(DUAL0);
    assertThat(Region.where(mesh.field("material"), 3).size()).isEqualTo(mesh.count(3));
    assertThat(mesh.region("material_20").measure()).isCloseTo(2, within(1e-12));
    assertThat(mesh.region("heated").simplices()).isEqualTo(mesh.region("surface1").simplices());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gmsh.vtk",
        "gmsh-curved.vtk",
        "gmsh.mesh",
        "meshio.vtu",
        "meshio.vtk",
        "meshio.mesh",
        "tetgen.1.face"
      })
  void numberedGroupsSurviveEachTool(String file) {
    Mesh mesh = bar(file);

    assertThat(mesh.summary().counts()).containsExactly(23, 90, 116, 48);
    assertThat(mesh.region("volume2").measure()).isCloseTo(2, within(1e-12));
    assertThat(mesh.field("surface1"))
        .isEqualTo(Field.atVertices(mesh, (x, y, z) -> x == 0 ? 1 : 0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"skin.vtp", "skin-42.vtk", "skin-51.vtk"})
  void readsPolygonalData(String file) {
    Mesh mesh = bar(file);

    assertThat(mesh.summary().euler()).isEqualTo(2);
    assertThat(mesh.region("material_10").measure()).isCloseTo(5, within(1e-12));
  }

  @Test
  void readsTrianglesMarkersAndAttributes() {
    Mesh mesh = bar("plate.1.node");

    assertThat(mesh.field("node_attribute1")).isEqualTo(Field.atVertices(mesh, (x, y, z) -> x));
    assertThat(mesh.field("cell_attribute1").values()).containsExactlyInAnyOrder(10, 10, 20, 20);
    assertThat(mesh.region("surface20").measure()).isEqualTo(2);
    assertThat(mesh.region("curve5").measure()).isEqualTo(6);
  }

  @Test
  void anErrorNamesTheFileOfTetGenThatHasIt(@TempDir Path folder) throws IOException {
    Path nodes = Files.writeString(folder.resolve("a.node"), "3 2\n0 0 0\n1 1 0\n2 0 1\n");
    assertThatThrownBy(MeshFiles.read(nodes)::block).hasMessageContaining("a.ele: no such file");

    Files.writeString(folder.resolve("a.ele"), "# From 1.\n1 3 0\n1 1 2 3\n");
    assertThatThrownBy(MeshFiles.read(nodes)::block)
        .hasMessageContaining("a.ele:3: vertex index 3 is out of range");

    Files.writeString(folder.resolve("a.ele"), "1 3 0\n0 0 1 1\n");
    Files.writeString(folder.resolve("a.edge"), "1 1\n0 0 1 4\n");
    assertThatThrownBy(MeshFiles.read(nodes)::block).hasMessageContaining("a.ele:2: triangle 0");
  }

  @Test
  void opensWhatTheFirstReleaseWrote() {
    Mesh mesh = bar("first-release.vtu");

    assertThat(mesh.field("u")).isEqualTo(Field.of(mesh, PRIMAL0, 1, 2, 4, 8));
    assertThat(mesh.field("mass_density")).isEqualTo(Field.of(mesh, DUAL0, 1, 2));
  }

  @Test
  void piecesFollowOneAnother() {
    String piece = TRIANGLE.substring(TRIANGLE.indexOf("<Piece"), TRIANGLE.indexOf("</Unstr"));
    Mesh mesh = read(TRIANGLE.replace(piece, piece + piece.replace("-inf", "2")));

    assertThat(mesh.simplices(2)).containsExactly(0, 1, 2, 3, 4, 5);
    assertThat(mesh.field("k").values()).containsExactly(Double.NEGATIVE_INFINITY, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"vtk-ascii.vtu", "vtk-default.vtu", "vtk-text-51.vtk", "gmsh.mesh"})
  void readsTextHoweverItWasSaved(String file) throws IOException {
    String text = new String(content(file).getBytes(ISO_8859_1), UTF_8);
    for (byte[] saved :
        List.of(
            ("\uFEFF\n" + text.replace("\n", " \r\n")).getBytes(UTF_8), text.getBytes(UTF_16))) {
      assertThat(read(new String(saved, ISO_8859_1)).fieldTypes())
          .isEqualTo(bar(file).fieldTypes());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                          | 0 1 2         | 0 1 3           | :8: cell 0 has the point 3, but there are 3
                          | 0 1 2         | 0 1 1           | :8: triangle 0 (vertices 0, 1, 1) has a repeated
                          | 0 3 0         | 0 nan 0         | :5: a coordinate must be a finite number
                          | 0 3 0         | 0 3,5 0         | :5: expected a value of the array 'Points'
                          | 0 3 0         | 0 3 0 1         | :5: the array 'Points' goes on after the 9
                          | >5<           | >12<            | :8: cell 0 has the type 12 (a hexahedron)
                          | >5<           | >10<            | :8: cell 0 has 3 points, but its type 10 needs 4
                          | >3<           | >4<             | :7: cell 0 takes the entries 0 to 4
                          | Points="3"    | Points="99999999" | :3: the array 'Points' has 9 values, but should
                          | Cells="1"     | Cells="3000000000" | :2: NumberOfCells is '3000000000'
                          | </Cells>      | </Cell>         | :10: the XML is malformed
                          | "UnstructuredGrid" | "ImageData" | :1: VTK's type 'ImageData' is not supported
                          | <VTKFile      | <!DOCTYPE a [<!ENTITY e "5">]><VTKFile | : VTK's files have no DOCTYPE
          vtk-default.vtu | vtkZLib       | vtkLZ4          | :9: 'vtkLZ4DataCompressor' is not supported
          gmsh.vtk        | POINTS 23     | POINTS 22       | :28: expected a section
          gmsh.vtk        | UNSTRUCTURED_GRID | STRUCTURED_POINTS | :4: expected UNSTRUCTURED_GRID or POLYDATA
          gmsh.vtk        | CELL_DATA 63  | CELL_DATA 99999999 | :162: the array 'CellEntityIds' has 63 values
          gmsh.mesh       | Tetrahedra    | Hexahedra       | :48: 'Hexahedra' are not supported
          """)
  void refusesWithTheLineAndTheCause(@Nullable String file, String good, String bad, String message)
      throws IOException {
    String text = (file == null ? TRIANGLE : content(file)).replace(good, bad);
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(FileFormatException.class)
        .hasMessageStartingWith("bar" + message);
  }

  @Test
  void inflatesNoMoreThanAnArrayShouldHold() {
    assertThat(read(withZeros(8, 8)).field("k").values()).containsExactly(0);
    assertThatThrownBy(() -> read(withZeros(1 << 20, 8)))
        .hasMessageContaining("inflates to more than the 8 bytes");
    assertThatThrownBy(() -> read(withZeros(8, 1 << 30)))
        .hasMessageContaining("has 134217728 values, but should have 1.");
    assertThatThrownBy(
            () -> read(TRIANGLE.replace("<Cells>", "<!--" + " ".repeat(1 << 21) + "--><Cells>")))
        .hasMessageContaining("a comment after this line has over");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vtk-ascii.vtu",
        "vtk-default.vtu",
        "vtk-raw.vtu",
        "vtk-raw-blocks.vtu",
        "gmsh.vtk",
        "vtk-binary-51.vtk",
        "gmsh.mesh",
        "binary-41.msh"
      })
  void damageGivesAMeshOrARefusalAndNeverACrash(String file) throws IOException {
    String whole = content(file);
    String awkward = " \n-9<\"=e.\0\u00FF\u007F";
    Random random = new Random(1);
    for (int trial = 0; trial < Integer.getInteger("trials", 40); trial++) {
      StringBuilder damaged = new StringBuilder(whole);
      damaged.setLength(trial % 4 == 0 ? 1 + random.nextInt(whole.length()) : whole.length());
      damaged.setCharAt(
          random.nextInt(damaged.length()), awkward.charAt(random.nextInt(awkward.length())));
      Throwable failure = catchThrowable(() -> read(damaged.toString()));
      if (failure != null) {
        assertThat(failure).isInstanceOf(FileFormatException.class);
      }
    }
  }

  /** Gives the triangle's array as one compressed block. */
  private static String withZeros(int actual, int declared) {
    Deflater deflater = new Deflater();
    deflater.setInput(new byte[actual]);
    deflater.finish();
    byte[] block = new byte[1 << 12];
    int size = deflater.deflate(block);
    deflater.end();
    ByteBuffer data = ByteBuffer.allocate(16 + size).order(ByteOrder.LITTLE_ENDIAN);
    data.putInt(1).putInt(declared).putInt(0).putInt(size).put(block, 0, size);
    return TRIANGLE.replace(
        "ascii\">-inf", "binary\">" + Base64.getEncoder().encodeToString(data.array()));
  }
}
