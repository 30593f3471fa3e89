package io.kernelflux.dec.internal.formats;

import static io.kernelflux.dec.internal.formats.Scalar.FLOAT32;
import static io.kernelflux.dec.internal.formats.Scalar.INT32;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Geomview's OFF, and passes over its colours, normals and texture coordinates. */
final class OffReader {
  /** It may be missing, and in ModelNet the first count follows it with no space. */
  private static final Pattern KEYWORD =
      Pattern.compile("(?<texture>ST)?(?<colour>C)?(?<normal>N)?(?<dimension>4?N?)OFF");

  private OffReader() {}

  static void read(Input input, MeshDraft draft) throws IOException {
    int extras = readKeyword(input);
    Records records = Records.text(input);
    if (input.hasWordOnLine() && input.preview(6).equalsIgnoreCase("BINARY")) {
      input.skipLine();
      records = Records.binary(input, ByteOrder.BIG_ENDIAN);
    }
    records.begin("the counts");
    int vertices = records.count(INT32, "the number of vertices");
    int faces = records.count(INT32, "the number of faces");
    skipRest(input, records, 1);

    for (int vertex = 0; vertex < vertices; vertex++) {
      records.begin("vertex", vertex, vertices);
      draft.addVertex(
          records.coordinate(FLOAT32), records.coordinate(FLOAT32), records.coordinate(FLOAT32));
      skipRest(input, records, extras);
    }
    for (int face = 0; face < faces; face++) {
      records.begin("face", face, faces);
      for (int left = records.count(INT32, "a number of corners"); left > 0; left--) {
        draft.addCorner(records.integer(INT32, "a vertex index"));
      }
      draft.endPolygon();
      skipRest(input, records, records.isBinary() ? records.count(INT32, "a colour's size") : 0);
    }
    records.endFile();
  }

  /** Returns how many values follow the coordinates of a binary vertex. */
  private static int readKeyword(Input input) throws IOException {
    Matcher keyword = KEYWORD.matcher(input.preview(16).toUpperCase(Locale.ROOT));
    if (!keyword.lookingAt()) {
      return 0;
    }
    if (!keyword.group("dimension").isEmpty() || input.preview(4).equals("nOFF")) {
      throw input.error("4OFF and nOFF are not supported. Save 3 coordinates for each vertex.");
    }
    input.skip(keyword.end());
    return (keyword.group("texture") == null ? 0 : 2)
        + (keyword.group("colour") == null ? 0 : 4)
        + (keyword.group("normal") == null ? 0 : 3);
  }

  private static void skipRest(Input input, Records records, int binaryValues) throws IOException {
    if (records.isBinary()) {
      records.skip(FLOAT32, binaryValues);
    } else {
      input.skipLine();
    }
  }
}
