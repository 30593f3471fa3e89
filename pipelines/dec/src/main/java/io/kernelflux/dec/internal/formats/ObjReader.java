package io.kernelflux.dec.internal.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads the vertices, elements, groups and objects of Wavefront OBJ, and passes over the rest. */
final class ObjReader {
  private static final int MAX_NAMES = 256;

  private final Input input;
  private final MeshDraft draft;

  private List<String> groups = List.of();
  private String object = "";

  private ObjReader(Input input, MeshDraft draft) {
    this.input = input;
    this.draft = draft;
  }

  static void read(Input input, MeshDraft draft) throws IOException {
    draft.countFromOne();
    ObjReader reader = new ObjReader(input, draft);
    while (input.hasWord()) {
      reader.readStatement();
    }
    input.noteIfLastLineIsOpen();
  }

  private void readStatement() throws IOException {
    String keyword = input.keyword("a statement");
    switch (keyword) {
      case "v" ->
          draft.addVertex(
              input.real("a coordinate"), input.real("a coordinate"), input.real("a coordinate"));
      case "f" -> {
        readCorners(3);
        draft.endPolygon();
      }
      case "l" -> {
        readCorners(2);
        draft.endPolyline();
      }
      case "p" -> {
        while (input.hasWordOnLine()) {
          readCorner();
          draft.endSimplex();
        }
      }
      case "g" -> {
        groups = readNames();
        labelNextElements();
      }
      case "o" -> {
        object = String.join(" ", readNames());
        labelNextElements();
      }
      case "surf" ->
          throw input.error("free-form surfaces are not supported. Export them as polygons.");
      default -> {
        // Passing over a damaged vertex would renumber all that follow it.
        if (!keyword.equals("curv2") && !keyword.chars().allMatch(ObjReader::isKeywordLetter)) {
          throw input.unexpected("an OBJ statement, such as v or f");
        }
      }
    }
    skipArguments(keyword.startsWith("v"));
  }

  /**
   * Passes over a colour or a name. After a lost line break, a vertex would go unseen among them.
   */
  private void skipArguments(boolean numeric) throws IOException {
    while (input.hasWordOnLine()) {
      boolean isStatement = numeric && "vVfF".indexOf(input.peek()) >= 0;
      input.takeWord("an argument");
      if (isStatement) {
        throw input.error(
            "another statement, %s, begins in this line. Give each a line of its own.",
            input.quotedWord());
      }
    }
  }

  private List<String> readNames() throws IOException {
    List<String> names = new ArrayList<>();
    while (input.hasWordOnLine()) {
      if (names.size() == MAX_NAMES) {
        throw input.error("a statement may have at most %d names.", MAX_NAMES);
      }
      names.add(input.word("a name"));
    }
    return names;
  }

  private void labelNextElements() {
    Stream<String> names = Stream.concat(Stream.of(object), groups.stream());
    draft.label(draft.groups().named(names.filter(name -> !name.isEmpty()).distinct().toList()));
  }

  private void readCorners(int fewest) throws IOException {
    while (draft.cornerCount() < fewest || input.hasWordOnLine()) {
      readCorner();
    }
  }

  private void readCorner() throws IOException {
    long index = input.integerBefore('/', "a vertex index");
    if (index < -draft.vertexCount()) {
      throw input.error(
          "vertex index %d is out of range: only %d vertices come before it.",
          index, draft.vertexCount());
    }
    draft.addCorner(index < 0 ? draft.vertexCount() + index : index - 1);
  }

  private static boolean isKeywordLetter(int c) {
    return (c >= 'a' && c <= 'z') || c == '_';
  }
}
