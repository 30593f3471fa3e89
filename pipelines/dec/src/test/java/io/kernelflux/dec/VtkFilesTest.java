package io.kernelflux.dec;

import static io.kernelflux.dec.Dual.BARYCENTRIC;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.ByteProgress;
import io.kernelflux.dec.internal.mesh.Vec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

class VtkFilesTest {
  @TempDir Path folder;

  @Test
  void writesOrientedCellsAndExactValues() throws Exception {
    Mesh mesh = Mesh.grid(90, 90);
    Field u = Field.atVertices(mesh, (x, y, z) -> Math.sin(x + y));
    Path file = write(Map.of("u <&\">", u));

    assertThat(query(file, "//Piece/@NumberOfCells")).isEqualTo("16200");
    assertThat(query(file, "//PointData/@Scalars")).isEqualTo("u <&\">");
    assertThat(reals(file, "//PointData/DataArray")).isEqualTo(u.values());
    assertThat(reals(file, "//Points/DataArray")).isEqualTo(mesh.points());
    int[] firstTwo = new int[6];
    bytes(file, "//*[@Name='connectivity']").asIntBuffer().get(firstTwo);
    assertThat(firstTwo).containsExactly(0, 1, 91, 91, 1, 92);
  }

  @Test
  void givesIntegralsOverCellsAlsoAsDensities() throws Exception {
    Mesh mesh = Mesh.icosphere(1);
    Field primal = Field.of(mesh, FieldType.PRIMAL2, mesh.volumes(2));
    Field dual = Field.of(mesh, FieldType.DUAL2, mesh.dualVolumes(0, BARYCENTRIC));
    Path file = write(Map.of("p", primal, "q", dual));

    assertThat(reals(file, "//CellData/*[@Name='p']")).isEqualTo(primal.values());
    assertThat(reals(file, "//CellData/*[@Name='p_density']")).containsOnly(1).hasSize(80);
    assertThat(reals(file, "//PointData/*[@Name='q_density']")).containsOnly(1).hasSize(42);
  }

  @Test
  void recoversAConstantVectorFromItsIntegralsOnEdgesAndFaces() throws Exception {
    Vec slanted = new Vec(1, -2, 3);
    Mesh box = Mesh.box(2, 1, 1, 1, 2, 3);
    for (int k = 1; k <= 2; k++) {
      double[] directions = k == 1 ? box.complex().edgeVectors() : box.complex().normals();
      double[] primal = box.volumes(k);
      IntToDoubleFunction along = g -> Vec.at(directions, g).unit().dot(slanted);
      assertFit(box, FieldType.primal(k), g -> along.applyAsDouble(g) * primal[g], slanted);
      Field dual =
          Exact.form(box, FieldType.dual(3 - k), (x, y, z) -> 1, (x, y, z) -> -2, (x, y, z) -> 3);
      assertFit(box, dual.type(), dual::get, slanted);
    }

    Vec level = new Vec(1, -2, 0);
    Field turned =
        Exact.form(Irregular.MOVED.mesh(2, 3), FieldType.DUAL1, (x, y, z) -> -2, (x, y, z) -> -1);
    assertFit(turned.mesh(), turned.type(), turned::get, level);
    Mesh grid = Mesh.grid(1, 1, 6, 3);
    assertFit(
        grid, FieldType.PRIMAL1, e -> Vec.at(grid.complex().edgeVectors(), e).dot(level), level);
    // Each dual edge crosses its primal edge from right to left, between the centres.
    double[] dualEdges = {-1, 1, 0, -2, 0.5, 0, -2, -1, 0, -2, 0.5, 0, -1, 1, 0};
    assertFit(grid, FieldType.DUAL1, e -> Vec.at(dualEdges, e).dot(level), level);
  }

  @Test
  void readsBackEveryTypeOfFieldAndTheRegionsToTheSameBits() {
    Random random = new Random(1);
    for (Mesh mesh :
        List.of(
            BarFiles.bar("text-41.msh"),
            Mesh.icosphere(0).withRegion("<none>", 1),
            Mesh.line(3, 1))) {
      Map<String, Field> fields = new HashMap<>();
      for (FieldType type : FieldType.values()) {
        if (type.degree() <= mesh.dimension()) {
          double[] values = random.doubles(type.length(mesh)).toArray();
          values[0] = Double.NaN;
          values[1] = -0.0;
          fields.put(
              type == FieldType.DUAL0 ? "primal1_density" : type.toString(),
              Field.of(mesh, type, values));
        }
      }
      Path file = write(fields);

      StepVerifier.create(VtkFiles.read(file, mesh, Assertions::fail))
          .expectNext(fields)
          .verifyComplete();
      Mesh stored = requireNonNull(MeshFiles.read(file).block());
      assertThat(stored.points()).isEqualTo(mesh.points());
      assertThat(describe(stored.regions())).isEqualTo(describe(mesh.regions()));
      StepVerifier.create(VtkFiles.read(file, Mesh.grid(1, 1), Assertions::fail))
          .verifyErrorSatisfies(e -> assertThat(e).hasMessageContaining("is of another mesh"));
    }
  }

  @Test
  void doesNotTrustItsRecordsOnceTheCellsHaveChanged() throws Exception {
    Path file = write(Map.of("a", Field.constant(Mesh.grid(1, 1), FieldType.PRIMAL1, 1)));
    Files.writeString(
        file,
        Files.readString(file)
            .replaceFirst("(\"connectivity\" format=)[^<]*", "$1\"ascii\">0 1 3 0 3 2"));
    List<String> notes = new ArrayList<>();

    Mesh edited = requireNonNull(MeshFiles.read(file, ByteProgress.NONE, notes::add).block());
    assertThat(edited.field("a").type()).isEqualTo(FieldType.DUAL_VECTOR);
    assertThat(notes).singleElement().asString().contains("another program has changed the cells");
  }

  @Test
  void listsEveryFrameOfASeriesThatFails() throws Exception {
    Field u = Field.constant(Mesh.line(2, 1), FieldType.PRIMAL0, 1);
    Flux<Snapshot> snapshots =
        Flux.range(0, 41)
            .map(step -> new Snapshot(step, step / 4.0, Map.of("u", u)))
            .concatWith(Flux.error(new ArithmeticException()));
    Path index = folder.resolve("run.pvd");

    StepVerifier.create(VtkFiles.writeSeries(snapshots, BARYCENTRIC, index))
        .expectNextCount(41)
        .verifyError(ArithmeticException.class);

    assertThat(query(index, "count(//DataSet)")).isEqualTo("41");
    assertThat(query(index, "//DataSet[@timestep='10.0']/@file")).isEqualTo("run_00040.vtu");
    assertThat(folder.resolve("run_00040.vtu")).isNotEmptyFile();
  }

  @Test
  void refusesFieldsOfTwoMeshesAndWritesNothing() {
    Map<String, Field> fields =
        Map.of(
            "a", Field.constant(Mesh.line(1, 1), FieldType.PRIMAL0, 0),
            "b", Field.constant(Mesh.line(1, 1), FieldType.PRIMAL0, 0));

    StepVerifier.create(VtkFiles.write(fields, BARYCENTRIC, folder.resolve("two.vtu")))
        .verifyErrorMessage("Fields must share one Mesh object, but \"a\" and \"b\" do not.");
    assertThat(folder).isEmptyDirectory();
  }

  private static List<String> describe(List<Region> regions) {
    return regions.stream()
        .map(r -> r + r.identifier() + r.number() + Arrays.toString(r.simplices()))
        .toList();
  }

  private void assertFit(Mesh mesh, FieldType type, IntToDoubleFunction integral, Vec vector)
      throws Exception {
    double[] values = IntStream.range(0, type.length(mesh)).mapToDouble(integral).toArray();
    double[] expected = new double[3 * mesh.count(mesh.dimension())];
    IntStream.range(0, expected.length / 3).forEach(cell -> vector.store(expected, cell));

    assertThat(reals(write(Map.of("a", Field.of(mesh, type, values))), "//CellData/DataArray"))
        .as(type.toString())
        .containsExactly(expected, within(1e-12));
  }

  private Path write(Map<String, Field> fields) {
    Path file = folder.resolve("fields.vtu");
    VtkFiles.write(fields, BARYCENTRIC, file).block();
    return file;
  }

  private static double[] reals(Path file, String path) throws Exception {
    ByteBuffer bytes = bytes(file, path);
    double[] values = new double[bytes.remaining() / Double.BYTES];
    Arrays.setAll(values, i -> bytes.getDouble());
    return values;
  }

  private static ByteBuffer bytes(Path file, String path) throws Exception {
    ByteBuffer bytes =
        ByteBuffer.wrap(Base64.getDecoder().decode(query(file, path)))
            .order(ByteOrder.LITTLE_ENDIAN);
    assertThat(bytes.getLong()).isEqualTo(bytes.remaining());
    return bytes;
  }

  private static String query(Path file, String path) throws Exception {
    var document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
    return XPathFactory.newInstance().newXPath().evaluate(path, document);
  }
}
