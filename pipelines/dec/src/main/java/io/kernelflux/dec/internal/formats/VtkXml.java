package io.kernelflux.dec.internal.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.ByteProgress;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.formats.MeshContent.Group;
import io.kernelflux.dec.internal.formats.MeshContent.Values;
import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Samples;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes VTK's XML formats. Arrays are inline base64, which is exact and leaves the XML valid. */
public final class VtkXml {
  /** VTK's numbers for a line, a triangle and a tetrahedron. */
  private static final byte[] CELL_TYPES = {0, 3, 5, 10};

  /** A multiple of 3, so that chunks of base64 join up, and of 8, so that values fill them. */
  private static final int CHUNK_BYTES = 3 << 14;

  private static final int TAG_BYTES = 512;
  private static final Pattern FIELD_ARRAY =
      Pattern.compile("<DataArray type=\"Float64\" Name=\"([^\"]*)\"");

  private static final String MOMENT_TAG =
      "<DataArray " + recordTag("Float64", VtkRecords.FRAME, 2) + " format=\"ascii\">";
  private static final Pattern MOMENT =
      Pattern.compile(Pattern.quote(MOMENT_TAG) + "(\\d{1,18}) (-?\\d+\\.\\d+(?:E-?\\d+)?)<");

  private final OutputStream out;
  private final ByteProgress meter;
  private final ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private long written;

  /** One file of a series, named from the series' folder. */
  public record Frame(double time, String file) {}

  /** Where a frame lies in its simulation. */
  public record Moment(long step, double time) {}

  public VtkXml(OutputStream out, ByteProgress meter) {
    this.out = out;
    this.meter = meter;
  }

  /** Returns the names of the fields in a file that {@link #grid} wrote. */
  public static List<String> arrayNames(Path file) throws IOException {
    List<String> names = new ArrayList<>();
    try (InputStream in = Files.newInputStream(file)) {
      for (Input lines = new Input(in, file.toString()); lines.hasWord(); lines.skipLine()) {
        String start = lines.preview(TAG_BYTES);
        if (start.startsWith("<Points>")) {
          break;
        }
        Matcher array = FIELD_ARRAY.matcher(new String(start.getBytes(ISO_8859_1), UTF_8));
        if (array.lookingAt()) {
          names.add(array.group(1));
        }
      }
    }
    return names;
  }

  /** Returns the moment that {@link #grid} gave a file, from the file's first lines alone. */
  public static Optional<Moment> momentOf(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      Matcher found = MOMENT.matcher(new String(in.readNBytes(TAG_BYTES), ISO_8859_1));
      return found.find()
          ? Optional.of(
              new Moment(Long.parseLong(found.group(1)), Double.parseDouble(found.group(2))))
          : Optional.empty();
    }
  }

  /** Writes a {@code .pvd} file. */
  public void collection(List<Frame> frames) throws IOException {
    open("Collection");
    for (Frame frame : frames) {
      print("<DataSet timestep=\"" + frame.time() + "\" file=\"" + escape(frame.file()) + "\"/>\n");
    }
    print("</Collection>\n</VTKFile>\n");
  }

  /**
   * Writes a {@code .vtu} file of a mesh's regions and fields.
   *
   * @param dual the dual on which the dual forms among them were computed
   */
  public void grid(MeshContent content, Dual dual, Optional<Moment> moment) throws IOException {
    Complex complex = content.complex();
    Map<String, Samples> arrays = views(content, dual);
    int width = complex.dimension() + 1;
    int cells = complex.count(complex.dimension());
    open("UnstructuredGrid");
    records(content, moment);
    print("<Piece NumberOfPoints=\"" + complex.count(0) + "\" NumberOfCells=\"" + cells + "\">\n");
    data("PointData", true, arrays);
    data("CellData", false, arrays);
    print("<Points>\n");
    reals("Points", 3, complex.points());
    print("</Points>\n<Cells>\n");
    array(
        "type=\"Int32\" Name=\"connectivity\"",
        width * cells,
        Integer.BYTES,
        slot -> chunk.putInt(complex.orientedVertex(slot / width, slot % width)));
    array(
        "type=\"Int32\" Name=\"offsets\"",
        cells,
        Integer.BYTES,
        c -> chunk.putInt(width * (c + 1)));
    array("type=\"UInt8\" Name=\"types\"", cells, 1, c -> chunk.put(CELL_TYPES[width - 1]));
    print("</Cells>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>\n");
  }

  private static Map<String, Samples> views(MeshContent content, Dual dual) {
    Complex complex = content.complex();
    Map<String, Samples> arrays = new LinkedHashMap<>();
    content
        .fields()
        .forEach(
            (name, field) -> {
              Samples samples = Samples.of(complex, dual, field.type(), field.values());
              if (Samples.isDensity(field.type(), complex.dimension())) {
                arrays.putIfAbsent(name + VtkRecords.DENSITY, samples);
                samples = new Samples(samples.atVertices(), 1, field.values());
              }
              arrays.put(name, samples);
            });
    return arrays;
  }

  /** Writes what {@link VtkRecords} reads. The moment comes first, for {@link #momentOf}. */
  private void records(MeshContent content, Optional<Moment> moment) throws IOException {
    print("<FieldData>\n");
    if (moment.isPresent()) {
      print(MOMENT_TAG + moment.get().step() + " " + moment.get().time() + "</DataArray>\n");
    }
    record(VtkRecords.MESH, new int[] {VtkRecords.checksum(content.complex())});
    for (Group region : content.groups()) {
      record(VtkRecords.nameOf(region), region.simplices());
    }
    for (Map.Entry<String, Values> field : content.fields().entrySet()) {
      FieldType type = field.getValue().type();
      double[] values = field.getValue().values();
      if (VtkRecords.isNeededFor(field.getKey(), type)) {
        String tag = recordTag("Float64", VtkRecords.nameOf(field.getKey(), type), values.length);
        array(tag, values.length, Double.BYTES, i -> chunk.putDouble(values[i]));
      }
    }
    print("</FieldData>\n");
  }

  private void record(String name, int[] values) throws IOException {
    array(
        recordTag("Int32", name, values.length),
        values.length,
        Integer.BYTES,
        i -> chunk.putInt(values[i]));
  }

  private static String recordTag(String type, String name, int length) {
    return "type=\"" + type + "\" Name=\"" + escape(name) + "\" NumberOfTuples=\"" + length + "\"";
  }

  private void open(String type) throws IOException {
    print(
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <VTKFile type="%s" version="1.0" byte_order="LittleEndian" header_type="UInt64">
        <%s>
        """
            .formatted(type, type));
  }

  private void data(String tag, boolean atVertices, Map<String, Samples> arrays)
      throws IOException {
    List<Map.Entry<String, Samples>> here =
        arrays.entrySet().stream().filter(a -> a.getValue().atVertices() == atVertices).toList();
    print("<" + tag + active("Scalars", 1, here) + active("Vectors", 3, here) + ">\n");
    for (Map.Entry<String, Samples> array : here) {
      reals(array.getKey(), array.getValue().components(), array.getValue().values());
    }
    print("</" + tag + ">\n");
  }

  /** Names the array that a viewer shows first. */
  private static String active(String kind, int components, List<Map.Entry<String, Samples>> all) {
    return all.stream()
        .filter(array -> array.getValue().components() == components)
        .findFirst()
        .map(array -> " " + kind + "=\"" + escape(array.getKey()) + "\"")
        .orElse("");
  }

  private void reals(String name, int components, double[] values) throws IOException {
    String shape = components == 1 ? "" : " NumberOfComponents=\"" + components + "\"";
    array(
        "type=\"Float64\" Name=\"" + escape(name) + "\"" + shape,
        values.length,
        Double.BYTES,
        i -> chunk.putDouble(values[i]));
  }

  private void array(String attributes, int length, int valueBytes, IntConsumer putValue)
      throws IOException {
    print("<DataArray " + attributes + " format=\"binary\">");
    chunk.putLong((long) length * valueBytes);
    for (int i = 0; i < length; i++) {
      if (!chunk.hasRemaining()) {
        flushChunk();
      }
      putValue.accept(i);
    }
    flushChunk();
    print("</DataArray>\n");
  }

  private void flushChunk() throws IOException {
    write(Base64.getEncoder().encode(Arrays.copyOf(chunk.array(), chunk.position())));
    chunk.clear();
  }

  private void print(String text) throws IOException {
    write(text.getBytes(UTF_8));
  }

  private void write(byte[] bytes) throws IOException {
    out.write(bytes);
    written += bytes.length;
    meter.update(written, -1);
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replaceAll("\\p{Cntrl}", " ");
  }
}
