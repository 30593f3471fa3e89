package io.kernelflux.dec.internal.formats;

import io.kernelflux.files.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds out a mesh file's format, and hands it to that format's reader. */
public final class MeshReader {
  static final String UNKNOWN_FORMAT =
      "this is not OBJ, STL, PLY, OFF, Gmsh, VTK or Medit, nor named like TetGen's files."
          + " Export the mesh as one of those.";

  private static final int SNIFFED_BYTES = 512;
  private static final Pattern EXTENSION =
      Pattern.compile("\\.(obj|stl|ply|off|msh|mesh|vtk|vtu)(\\.gz)?$");

  /** The first word of each format, in a group that has the name of its extension. */
  private static final Pattern SIGNATURE =
      Pattern.compile(
          "(?i)(?<ply>ply\\s)|(?<msh>\\$[a-z])|(?<off>(st)?c?n?4?n?off(?![a-z]))|(?<stl>solid)"
              + "|(?<vtu><[?!a-z])|(?<mesh>MeshVersionFormatted)"
              + "|(?<obj>(v[tn]?|[fglos]|mtllib|usemtl)\\s)");

  private MeshReader() {}

  /** Reads a stream that messages call {@code name}. Only a mesh that is accepted has notes. */
  public static MeshContent read(InputStream in, String name, Consumer<String> notes)
      throws IOException {
    Input input = new Input(Decoding.utf8(in), name);
    MeshContent content = read(input, name);
    input.notes().forEach(notes);
    return content;
  }

  private static MeshContent read(Input input, String name) throws IOException {
    MeshDraft draft = new MeshDraft(input);
    Matcher named = EXTENSION.matcher(name.toLowerCase(Locale.ROOT));
    String extension = named.find() ? named.group(1) : "";

    // The legacy format of VTK begins with what is a comment in the others.
    String start = input.preview(SNIFFED_BYTES);
    if (VtkLegacyReader.SIGNATURE.matcher(start).lookingAt() && !extension.equals("stl")) {
      return VtkLegacyReader.read(input, draft);
    }
    // A binary STL has no signature: its first 80 bytes may say anything, and often say "solid".
    if (StlReader.looksBinary(start) && mayBeStl(start, extension)) {
      StlReader.readBinary(input, draft);
      return draft.build();
    }
    if (!input.hasWord()) {
      throw input.errorAt(0, "the file is empty.");
    }
    String format = formatOf(input.preview(SNIFFED_BYTES), extension);
    switch (format) {
      case "obj" -> ObjReader.read(input, draft);
      case "stl" -> StlReader.readText(input, draft);
      case "ply" -> PlyReader.read(input, draft);
      case "off" -> OffReader.read(input, draft);
      case "msh" -> GmshReader.read(input, draft);
      case "mesh" -> MeditReader.read(input, draft);
      case "vtk" -> {
        return VtkLegacyReader.read(input, draft);
      }
      case "vtu" -> {
        return VtkXmlReader.read(input, draft);
      }
      default -> throw input.errorAt(0, UNKNOWN_FORMAT);
    }
    MeshContent content = draft.build();
    int unused = draft.vertexCount() - content.complex().count(0);
    // Only OBJ has no count of its faces, so this is the one sign of lost lines.
    if (format.equals("obj") && unused > 0) {
      input.note(
          0,
          "no cell uses %d of the %d vertices, so the file may be cut short."
              .formatted(unused, draft.vertexCount()));
    }
    return content;
  }

  private static boolean mayBeStl(String start, String extension) {
    return extension.equals("stl")
        || (extension.isEmpty() && !formatOf(start, "").matches("ply|off|msh|vtu"));
  }

  private static String formatOf(String start, String extension) {
    Matcher signature = SIGNATURE.matcher(start);
    if (signature.lookingAt()) {
      for (String format : new String[] {"obj", "stl", "ply", "off", "msh", "mesh", "vtu"}) {
        if (signature.group(format) != null) {
          return format;
        }
      }
    }
    return extension;
  }
}
