package io.kernelflux.dec.internal.formats;

import io.kernelflux.dec.Mesh;
import io.kernelflux.files.internal.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads VTK's XML formats for unstructured grids and polygonal data, .vtu and .vtp. */
final class VtkXmlReader {
  /** The cells of polygonal data, in the order of {@link VtkGrid#POLYGONAL_TYPES}. */
  private static final List<String> SHAPES = List.of("Verts", "Lines", "Polys", "Strips");

  private static final int MAX_ARRAYS = 100_000;
  private static final String CELLS = "Cells";

  private final Input input;
  private final VtkMarkup xml;
  private final VtkGrid grid;
  private final List<Piece> pieces = new ArrayList<>();
  private final List<Appended> appended = new ArrayList<>();
  private final Piece whole = new Piece(0, Map.of(), new HashMap<>());

  private VtkBinary binary = new VtkBinary(Scalar.UINT32, ByteOrder.LITTLE_ENDIAN, false);
  private String compressor = "";
  private int declared;

  /** A part of the grid, with its counts and its arrays by the tag that holds them. */
  private record Piece(long line, Map<String, Long> counts, Map<String, List<VtkArray>> arrays) {
    long count(String tag) {
      return counts.getOrDefault(tag, 0L);
    }

    List<VtkArray> in(String tag) {
      return arrays.computeIfAbsent(tag, unused -> new ArrayList<>());
    }
  }

  /** An array whose values come at the end of the file. */
  private record Appended(VtkArray array, long length, long offset) {}

  private VtkXmlReader(Input input, MeshDraft draft) throws IOException {
    this.input = input;
    xml = new VtkMarkup(input);
    grid = new VtkGrid(input, draft);
  }

  static MeshContent read(Input input, MeshDraft draft) throws IOException {
    VtkXmlReader reader = new VtkXmlReader(input, draft);
    reader.readFile();
    return reader.build();
  }

  private void readFile() throws IOException {
    xml.nextChild();
    String type = xml.attribute("type", "");
    if (!xml.tag().equals("VTKFile")) {
      throw input.errorAt(0, MeshReader.UNKNOWN_FORMAT);
    } else if (type.equals("Collection")) {
      throw input.error("this file only lists a series. Give one of its .vtu files.");
    } else if (!type.matches("UnstructuredGrid|PolyData")) {
      throw input.error(
          "VTK's type %s is not supported. Save it as one .vtu file.", Words.quote(type));
    }
    compressor = xml.attribute("compressor", "");
    binary =
        new VtkBinary(
            xml.attribute("header_type", "").endsWith("64") ? Scalar.INT64 : Scalar.UINT32,
            xml.attribute("byte_order", "").equals("BigEndian")
                ? ByteOrder.BIG_ENDIAN
                : ByteOrder.LITTLE_ENDIAN,
            !compressor.isEmpty());
    while (xml.nextChild()) {
      if (xml.tag().equals(type)) {
        readGrid();
      } else if (xml.tag().equals("AppendedData")) {
        readAppended(xml.attribute("encoding", "").equals("raw"));
        return;
      } else {
        xml.skip();
      }
    }
    if (!appended.isEmpty()) {
      throw input.error("some arrays are appended, but the file has no AppendedData.");
    }
  }

  private void readGrid() throws IOException {
    while (xml.nextChild()) {
      switch (xml.tag()) {
        case "FieldData" -> readArrays(whole);
        case "Piece" -> readPiece();
        default -> xml.skip();
      }
    }
  }

  private void readPiece() throws IOException {
    countDeclaration();
    Map<String, Long> counts = new HashMap<>();
    Stream.concat(Stream.of(CELLS), SHAPES.stream())
        .forEach(tag -> counts.put(tag, xml.count("NumberOf" + tag, 0, Mesh.MAX_CELLS)));
    counts.put("CellData", counts.values().stream().mapToLong(Long::longValue).sum());
    long points = xml.count("NumberOfPoints", 0, Mesh.MAX_CELLS);
    counts.putAll(Map.of("Points", points, "PointData", points));
    Piece piece = new Piece(input.line(), counts, new HashMap<>());
    pieces.add(piece);
    while (xml.nextChild()) {
      if (counts.containsKey(xml.tag())) {
        readArrays(piece);
      } else {
        xml.skip();
      }
    }
  }

  private void readArrays(Piece piece) throws IOException {
    String tag = xml.tag();
    boolean ofWhole = tag.equals("FieldData");
    boolean listsCells = tag.equals(CELLS) || SHAPES.contains(tag);
    while (xml.nextChild()) {
      String name = xml.attribute("Name", tag);
      String typeName = xml.attribute("type", "");
      Optional<Scalar> type = Scalar.inVtk(typeName);
      if (type.isEmpty() && !ofWhole && !typeName.isEmpty()) {
        input.note(
            input.line(),
            "passed over the array %s of the type %s."
                .formatted(Words.quote(name), Words.quote(typeName)));
      }
      if (type.isEmpty() || (listsCells && !name.matches("connectivity|offsets|types"))) {
        xml.skip();
        continue;
      }
      countDeclaration();
      int components = (int) Math.max(1, xml.count("NumberOfComponents", 1, Mesh.MAX_CELLS));
      VtkArray array = new VtkArray(name, type.get(), components, input.line());
      piece.in(tag).add(tag.equals("Points") ? array.keepingLines() : array);
      if (listsCells && name.equals("connectivity")) {
        readValues(array.keepingLines(), VtkBinary.ANY_LENGTH);
      } else {
        readValues(array, ofWhole ? VtkBinary.ANY_LENGTH : piece.count(tag) * components);
      }
    }
  }

  private void readValues(VtkArray array, long length) throws IOException {
    String format = xml.attribute("format", "ascii").toLowerCase(Locale.ROOT);
    if (!format.equals("ascii") && !compressor.matches("|vtkZLibDataCompressor")) {
      throw input.error(
          "%s is not supported. Save the file with zlib, or with no compression.",
          Words.quote(compressor));
    }
    switch (format) {
      case "ascii" -> {
        Input text = input.embedded(xml.text());
        array.readText(text, length == VtkBinary.ANY_LENGTH ? Long.MAX_VALUE : length);
        if (text.hasWord()) {
          throw text.error("%s goes on after the %d values that it should have.", array, length);
        }
        array.requireLength(length == VtkBinary.ANY_LENGTH ? array.length() : length, input);
      }
      case "binary" -> {
        InputStream text = xml.text();
        binary.read(array, length, new Base64Input(text, input), input);
        text.transferTo(OutputStream.nullOutputStream());
      }
      case "appended" -> {
        appended.add(new Appended(array, length, xml.count("offset", 0, Long.MAX_VALUE / 2)));
        xml.skip();
      }
      default ->
          throw input.error(
              "expected the format ascii, binary or appended, but found %s.", Words.quote(format));
    }
  }

  private void readAppended(boolean raw) throws IOException {
    if (!input.hasWord() || input.peek() != '_') {
      throw input.error("the appended data must begin with _. The file may be cut short.");
    }
    input.skip(1);
    long start = input.offset();
    appended.sort(Comparator.comparingLong(Appended::offset));
    for (int i = 0; i < appended.size(); i++) {
      Appended next = appended.get(i);
      input.pin(next.array.line);
      input.bytes(start + next.offset - input.offset()).transferTo(OutputStream.nullOutputStream());
      InputStream bytes =
          input.bytes(
              i + 1 < appended.size() ? appended.get(i + 1).offset - next.offset : Long.MAX_VALUE);
      binary.read(next.array, next.length, raw ? bytes : new Base64Input(bytes, input), input);
    }
  }

  private MeshContent build() {
    pieces.removeIf(piece -> piece.count("Points") == 0);
    if (pieces.size() > 1) {
      input.note(
          0,
          "the file has %d pieces, and no vertex of one is joined to another's."
              .formatted(pieces.size()));
    }
    for (Piece piece : pieces) {
      input.pin(piece.line);
      List<VtkArray> points = piece.in("Points");
      if (points.isEmpty() || points.get(0).components != 3) {
        throw input.error("this piece needs an array of Points with 3 components.");
      }
      grid.addPoints(points.get(0));
      addCells(piece, CELLS);
      SHAPES.forEach(shape -> addCells(piece, shape));
      piece.in("PointData").forEach(array -> grid.addData(VtkGrid.Place.POINTS, array));
      piece.in("CellData").forEach(array -> grid.addData(VtkGrid.Place.CELLS, array));
    }
    whole.in("FieldData").forEach(array -> grid.addData(VtkGrid.Place.WHOLE, array));
    return grid.build();
  }

  private void addCells(Piece piece, String tag) {
    if (piece.count(tag) == 0) {
      return;
    }
    VtkArray points = required(piece, tag, "connectivity");
    VtkArray ends = required(piece, tag, "offsets");
    VtkArray types = tag.equals(CELLS) ? required(piece, tag, "types") : null;
    double start = 0;
    for (int cell = 0; cell < piece.count(tag); start = ends.get(cell++)) {
      double type =
          types != null ? types.get(cell) : VtkGrid.POLYGONAL_TYPES.get(SHAPES.indexOf(tag));
      grid.addCell(type, points, start, ends.get(cell));
    }
    points.requireLength((long) start, input);
  }

  private VtkArray required(Piece piece, String tag, String name) {
    return piece.in(tag).stream()
        .filter(array -> array.name.equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                input.errorAt(
                    piece.line, "the %s of this piece have no array %s.".formatted(tag, name)));
  }

  private void countDeclaration() {
    if (++declared > MAX_ARRAYS) {
      throw input.error("a file may have at most %,d pieces and arrays.", MAX_ARRAYS);
    }
  }
}
