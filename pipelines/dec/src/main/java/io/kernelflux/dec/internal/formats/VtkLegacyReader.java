package io.kernelflux.dec.internal.formats;

import static io.kernelflux.dec.internal.formats.Scalar.INT32;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.files.internal.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads unstructured grids and polygonal data in VTK's legacy format, up to version 5.1. */
final class VtkLegacyReader {
  static final Pattern SIGNATURE =
      Pattern.compile("(?i)\\s*#\\h*vtk\\h+DataFile\\h+Version\\h*(\\d)");

  /** The cells of polygonal data, in the order of {@link VtkGrid#POLYGONAL_TYPES}. */
  private static final List<String> SHAPES =
      List.of("vertices", "lines", "polygons", "triangle_strips");

  private final Input input;
  private final Records text;
  private final VtkGrid grid;
  private final Map<String, CellList> cellLists = new HashMap<>();

  private boolean binary;
  private boolean hasOffsets;
  private @Nullable VtkArray points;
  private @Nullable VtkArray types;
  private VtkGrid.Place place = VtkGrid.Place.WHOLE;
  private int rows;

  /** Before version 5 there are no offsets, and a count comes before each cell's points. */
  private record CellList(int count, @Nullable VtkArray offsets, VtkArray points) {}

  private VtkLegacyReader(Input input, MeshDraft draft) {
    this.input = input;
    text = Records.text(input);
    grid = new VtkGrid(input, draft);
  }

  static MeshContent read(Input input, MeshDraft draft) throws IOException {
    input.define(Words.Role.LETTER, "#");
    VtkLegacyReader reader = new VtkLegacyReader(input, draft);
    reader.readHeader();
    while (input.hasWord()) {
      reader.readSection();
    }
    input.noteIfLastLineIsOpen();
    return reader.build();
  }

  private void readHeader() throws IOException {
    input.hasWord();
    Matcher signature = SIGNATURE.matcher(input.restOfLine("the version"));
    if (!signature.lookingAt()) {
      throw input.error("expected '# vtk DataFile Version', with which VTK's files begin.");
    }
    hasOffsets = Integer.parseInt(signature.group(1)) >= 5;
    // The title between them may be any line, or an empty one.
    String form = "";
    while (!form.matches("(?i)ascii|binary") || !input.preview(7).equalsIgnoreCase("dataset")) {
      text.begin("the header, which needs ASCII or BINARY and then DATASET");
      form = input.restOfLine("the title");
      input.hasWord();
    }
    input.expect("DATASET");
    if (!nextWord("the kind of data set").matches("(?i)unstructured_grid|polydata")) {
      throw input.unexpected("UNSTRUCTURED_GRID or POLYDATA");
    }
    binary = form.equalsIgnoreCase("binary");
    if (binary) {
      input.expectBinary(ByteOrder.BIG_ENDIAN);
    }
  }

  private void readSection() throws IOException {
    String keyword = input.keyword("a section");
    switch (keyword) {
      case "points" -> {
        int count = nextCount("the number of points");
        points = fill(declare("POINTS", nextWord("a type"), 3).keepingLines(), count);
      }
      case "cells", "vertices", "lines", "polygons", "triangle_strips" ->
          cellLists.put(keyword, readCells(keyword.toUpperCase(Locale.ROOT)));
      case "cell_types" ->
          types = fill(declare("CELL_TYPES", "int", 1), nextCount("the number of cells"));
      case "point_data", "cell_data" -> {
        place = keyword.equals("point_data") ? VtkGrid.Place.POINTS : VtkGrid.Place.CELLS;
        rows = nextCount("the number of rows");
      }
      case "scalars" -> readScalars();
      case "global_ids", "pedigree_ids", "edge_flags" ->
          readData(nextName(), 1, rows, nextWord("a type"));
      case "vectors", "normals" -> readData(nextName(), 3, rows, nextWord("a type"));
      case "tensors6" -> readData(nextName(), 6, rows, nextWord("a type"));
      case "tensors" -> readData(nextName(), 9, rows, nextWord("a type"));
      case "texture_coordinates" ->
          readData(nextName(), nextCount("a dimension"), rows, nextWord("a type"));
      case "color_scalars" ->
          fill(declare(nextName(), "unsigned_char", nextCount("the number of channels")), rows);
      case "lookup_table" ->
          fill(declare(nextName(), "unsigned_char", 4), nextCount("the number of colours"));
      case "field" -> readField();
      default -> {
        if (!keyword.startsWith("#")) {
          throw input.unexpected("a section, such as POINTS, or else a count before it is too low");
        }
        input.skipLine();
      }
    }
  }

  private CellList readCells(String name) throws IOException {
    int count = nextCount("the number of cells");
    input.hasWord();
    long size = input.integer("the size of the list of cells");
    if (size < 0 || size > Integer.MAX_VALUE) {
      throw input.unexpected("the size of the list of cells");
    }
    if (!hasOffsets) {
      return new CellList(count, null, fill(declare(name, "int", 1).keepingLines(), size));
    }
    input.expect("OFFSETS");
    VtkArray offsets = fill(declare("OFFSETS", nextWord("a type"), 1), count);
    input.expect("CONNECTIVITY");
    VtkArray connectivity = declare("CONNECTIVITY", nextWord("a type"), 1).keepingLines();
    return new CellList(Math.max(count - 1, 0), offsets, fill(connectivity, size));
  }

  private void readScalars() throws IOException {
    String name = nextName();
    String type = nextWord("a type");
    int components = input.hasWordOnLine() ? nextCount("the number of components") : 1;
    if (binary || nextIs("LOOKUP_TABLE")) {
      input.expect("LOOKUP_TABLE");
      nextName();
    }
    readData(name, components, rows, type);
  }

  private void readField() throws IOException {
    nextName();
    for (int left = nextCount("the number of arrays"); left > 0; left--) {
      String name = nextName();
      if (!name.equals("NULL_ARRAY")) {
        readData(
            name,
            nextCount("the number of components"),
            nextCount("the number of rows"),
            nextWord("a type"));
      }
    }
  }

  private void readData(String name, int components, int count, String type) throws IOException {
    long length = (long) components * count;
    if (type.matches("(?i)(utf8_)?string")) {
      skipStrings(length);
      skipMetadata(components);
    } else if (type.equalsIgnoreCase("bit") && binary) {
      fill(declare(name, "unsigned_char", 1), (length + 7) / 8);
      input.note(0, "passed over the array %s of bits.".formatted(Words.quote(name)));
    } else {
      grid.addData(
          place,
          fill(declare(name, type.equalsIgnoreCase("bit") ? "char" : type, components), count));
    }
  }

  private VtkArray declare(String name, String type, int components) {
    if (components == 0) {
      throw input.error("the array %s has no components.", Words.quote(name));
    }
    Scalar scalar =
        Scalar.inVtk(type)
            .orElseThrow(
                () ->
                    input.error(
                        "expected a type, such as float, but found %s.", Words.quote(type)));
    return new VtkArray(name, scalar, components, input.line());
  }

  private VtkArray fill(VtkArray array, long count) throws IOException {
    long length = count * array.components;
    if (binary) {
      input.skipLine();
      array.readBinary(input.bytes(Long.MAX_VALUE), ByteOrder.BIG_ENDIAN, length, input);
    } else {
      array.readText(input, length);
    }
    array.requireLength(length, input);
    skipMetadata(array.components);
    return array;
  }

  /** In text each has a line. In binary, the top two bits of a string's length tell its width. */
  private void skipStrings(long count) throws IOException {
    input.skipLine();
    for (long i = 0; i < count; i++) {
      if (!input.has(1)) {
        throw input.error("the file ends in an array of strings. It may be cut short.");
      } else if (binary) {
        int first = (int) input.take(Scalar.UINT8);
        long length = first & 0x3F;
        for (byte next : input.bytes((8 >> (first >> 6)) - 1).readAllBytes()) {
          length = length << 8 | (next & 0xFF);
        }
        input.bytes(length).transferTo(OutputStream.nullOutputStream());
      } else {
        input.skipLine();
      }
    }
  }

  /** It ends at an empty line, but a component with no name has an empty line too. */
  private void skipMetadata(int components) throws IOException {
    if (!nextIs("METADATA")) {
      return;
    }
    String line = input.restOfLine("metadata");
    while (!line.isEmpty()) {
      int names = line.equalsIgnoreCase("COMPONENT_NAMES") ? components : 0;
      for (int i = 0; i <= names && input.has(1); i++) {
        input.skipLine();
      }
      line = input.restOfLine("metadata");
    }
  }

  private MeshContent build() {
    if (points == null) {
      throw input.errorAt(0, "the file has no POINTS. It may be cut short.");
    }
    grid.addPoints(points);
    CellList cells = cellLists.get("cells");
    if (cells != null) {
      if (types == null) {
        throw input.errorAt(0, "the file has CELLS but no CELL_TYPES. It may be cut short.");
      }
      types.requireLength(cells.count, input);
      add(cells, types::get);
    }
    for (String shape : SHAPES) {
      if (cellLists.containsKey(shape)) {
        add(cellLists.get(shape), cell -> VtkGrid.POLYGONAL_TYPES.get(SHAPES.indexOf(shape)));
      }
    }
    return grid.build();
  }

  private void add(CellList cells, IntToDoubleFunction typeOf) {
    VtkArray list = cells.points;
    double end = 0;
    for (int cell = 0; cell < cells.count; cell++) {
      double start = cells.offsets != null ? cells.offsets.get(cell) : end + 1;
      if (cells.offsets != null) {
        end = cells.offsets.get(cell + 1);
      } else {
        end = start + (end < list.length() ? list.get((int) end) : 0);
      }
      grid.addCell(typeOf.applyAsDouble(cell), list, start, end);
    }
    list.requireLength((long) end, input);
  }

  private boolean nextIs(String keyword) throws IOException {
    return input.hasWord() && input.preview(keyword.length() + 1).matches("(?i)" + keyword + "\\s");
  }

  private String nextWord(String what) throws IOException {
    input.hasWord();
    return input.word(what);
  }

  private int nextCount(String what) throws IOException {
    input.hasWord();
    return text.count(INT32, what);
  }

  /** VTK writes a blank as %20. Other programs leave a plain % or + as it is. */
  private String nextName() throws IOException {
    String name = nextWord("a name").replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    return URLDecoder.decode(name, UTF_8);
  }
}
