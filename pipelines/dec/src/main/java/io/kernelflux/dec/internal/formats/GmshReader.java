package io.kernelflux.dec.internal.formats;

import static io.kernelflux.dec.internal.formats.Scalar.FLOAT64;
import static io.kernelflux.dec.internal.formats.Scalar.INT32;
import static io.kernelflux.dec.internal.formats.Scalar.INT64;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the nodes, elements and physical groups of Gmsh 2.2 and 4.1, and passes over the rest. */
final class GmshReader {
  /** Beyond it, two tags could be one double. */
  private static final long MAX_TAG = (1L << 53) - 1;

  private final Input input;
  private final MeshDraft draft;
  private final KeyIndex vertexOfTag;
  private final double[] tag = new double[1];

  /** The physical groups of each entity that has some, by its dimension and tag. */
  private final Map<List<Integer>, Integer> labelOfEntity = new HashMap<>();

  private Records records;

  /** Whether nodes and elements come in a block for each entity, as in version 4.1. */
  private boolean inBlocks;

  /** The binary type of tags and counts. */
  private Scalar sizeType = INT32;

  private GmshReader(Input input, MeshDraft draft) {
    this.input = input;
    this.draft = draft;
    vertexOfTag = new KeyIndex(1, input);
    records = Records.text(input);
  }

  static void read(Input input, MeshDraft draft) throws IOException {
    GmshReader reader = new GmshReader(input, draft);
    boolean hasFormat = false;
    while (input.hasWord()) {
      String section = input.keyword("a section");
      hasFormat |= section.equals("$meshformat");
      if (!section.matches("\\$\\w+") || !(hasFormat || section.equals("$comments"))) {
        throw input.unexpected(
            hasFormat ? "a section, such as $Nodes" : "$MeshFormat, as in Gmsh 2.2 and 4.1");
      }
      reader.readSection(section);
    }
  }

  private void readSection(String section) throws IOException {
    String end = "$End" + Character.toUpperCase(section.charAt(1)) + section.substring(2);
    input.skipLine();
    switch (section) {
      case "$meshformat" -> readFormat();
      case "$physicalnames" -> readNames();
      case "$entities" -> readEntities(false);
      case "$partitionedentities" -> readEntities(true);
      case "$nodes" -> readNodes(false);
      case "$parametricnodes" -> readNodes(true);
      case "$elements" -> readElements();
      default -> {
        if (!input.skipPast(end)) {
          throw input.error("the file ends before %s. It may be cut short.", end);
        }
        return;
      }
    }
    input.expect(end);
  }

  private void readFormat() throws IOException {
    input.hasWord();
    double version = input.real("the version");
    if (version != 4.1 && !(version >= 2 && version <= 2.2)) {
      throw input.error("Gmsh format %s is not supported. Save it with -format msh41.", version);
    }
    inBlocks = version == 4.1;
    if (!inBlocks) {
      draft.letCellsRepeat();
    }
    boolean binary = input.integer("the file type") != 0;
    long dataSize = input.integer("the data size");
    sizeType = inBlocks && dataSize == Long.BYTES ? INT64 : INT32;
    if (binary) {
      input.skipLine();
      boolean bigEndian = input.preview(1).equals("\0");
      records = Records.binary(input, bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      records.begin("the format");
      if (records.integer(INT32, "the byte order") != 1) {
        throw input.error("the header says binary, but the binary number 1 does not follow it.");
      }
    }
  }

  /** They are text even in a binary file. */
  private void readNames() throws IOException {
    Records text = Records.text(input);
    int count = readTextCount("the number of names");
    for (int i = 0; i < count; i++) {
      text.begin("name", i, count);
      int dimension = text.count(INT32, "a group's dimension");
      int number = text.number(INT32, "a group's number");
      String name = input.restOfLine("a name").replaceFirst("^\"(.*)\"$", "$1");
      draft.groups().name(dimension, Math.abs(number), name);
    }
  }

  private void readEntities(boolean partitioned) throws IOException {
    if (partitioned) {
      records.begin("the number of partitions");
      records.skip(sizeType, 1);
      records.begin("the number of ghost entities");
      for (int left = records.count(sizeType, "the number of ghosts"); left > 0; left--) {
        records.begin("a ghost entity");
        records.skip(INT32, 2);
      }
    }
    records.begin("the counts");
    int[] counts = new int[4];
    for (int dimension = 0; dimension < counts.length; dimension++) {
      counts[dimension] = records.count(sizeType, "a number of entities");
    }
    for (int dimension = 0; dimension < counts.length; dimension++) {
      for (int entity = 0; entity < counts[dimension]; entity++) {
        records.begin("entity", entity, counts[dimension]);
        readEntity(dimension, partitioned);
      }
    }
  }

  private void readEntity(int dimension, boolean partitioned) throws IOException {
    int entity = records.number(INT32, "an entity's tag");
    int parentDimension = dimension;
    if (partitioned) {
      parentDimension = records.count(INT32, "a parent's dimension");
      records.skip(INT32, 1);
      records.skip(INT32, records.count(sizeType, "the number of partitions"));
    }
    records.skip(FLOAT64, dimension == 0 ? 3 : 6);
    int count = records.count(sizeType, "the number of physical groups");
    int[] numbers = {};
    for (int i = 0; i < count; i++) {
      numbers = Growth.ensure(numbers, i + 1, input);
      numbers[i] = Math.abs(records.number(INT32, "a physical group")); // The sign orients it.
    }
    if (dimension > 0) {
      records.skip(INT32, records.count(sizeType, "the number of bounding entities"));
    }
    // A cut between partitions repeats the groups of what it cuts, which have another dimension.
    if (count > 0 && parentDimension == dimension) {
      List<Integer> groups = Arrays.stream(numbers, 0, count).boxed().toList();
      labelOfEntity.put(List.of(dimension, entity), draft.groups().numbered(groups));
    }
  }

  private void readNodes(boolean parametric) throws IOException {
    if (inBlocks) {
      readBlocks("nodes", this::readNodeBlock);
      return;
    }
    int count = readTextCount("the number of nodes");
    for (int node = 0; node < count; node++) {
      records.begin("node", node, count);
      defineTag();
      readPoint();
      if (parametric) {
        skipParameters();
      }
      records.end();
    }
  }

  /** In version 2.2 each node names its entity, and has a parameter on a curve or two on a face. */
  private void skipParameters() throws IOException {
    if (records.isBinary() || input.hasWordOnLine()) {
      int entityDimension = records.count(INT32, "an entity's dimension");
      records.skip(INT32, 1);
      records.skip(FLOAT64, entityDimension < 3 ? entityDimension : 0);
    }
  }

  private int readNodeBlock(int entityDimension, long parametric, int count) throws IOException {
    for (int node = 0; node < count; node++) {
      records.begin("node tag", node, count);
      defineTag();
    }
    for (int node = 0; node < count; node++) {
      records.begin("node", node, count);
      readPoint();
      records.skip(FLOAT64, parametric == 0 ? 0 : entityDimension);
      records.end();
    }
    return count;
  }

  private void readElements() throws IOException {
    if (inBlocks) {
      readBlocks("elements", (entityDimension, type, count) -> readElementBlock(type, count, 0));
      return;
    }
    int count = readTextCount("the number of elements");
    for (int done = 0; done < count; ) {
      records.begin("element", done, count);
      if (records.isBinary()) {
        long type = records.integer(INT32, "an element type");
        int run = records.count(INT32, "the number of elements in a run");
        done += readElementBlock(type, run, records.count(INT32, "the number of tags"));
      } else {
        records.integer(INT32, "an element's tag");
        GmshType type = GmshType.of(records.integer(INT32, "an element type"), input);
        readTags(records.count(INT32, "the number of tags"));
        readElementNodes(type);
        done++;
      }
    }
  }

  private int readElementBlock(long typeNumber, int count, int extraTags) throws IOException {
    GmshType type = GmshType.of(typeNumber, input);
    for (int element = 0; element < count; element++) {
      records.begin("element", element, count);
      records.integer(sizeType, "an element's tag");
      readTags(extraTags);
      readElementNodes(type);
    }
    return count;
  }

  /** Version 2.2 repeats an element for each of its physical groups, which is its first tag. */
  private void readTags(int count) throws IOException {
    if (count > 0) {
      int number = Math.abs(records.number(INT32, "a physical group"));
      draft.label(number == 0 ? Groups.NONE : draft.groups().numbered(number));
      records.skip(INT32, count - 1);
    } else if (!inBlocks) {
      draft.label(Groups.NONE);
    }
  }

  /** Reads the records of one block, and returns how many there were. */
  @FunctionalInterface
  private interface BlockReader {
    int read(int entityDimension, long kind, int count) throws IOException;
  }

  private void readBlocks(String things, BlockReader reader) throws IOException {
    records.begin("the counts");
    int blocks = records.count(sizeType, "the number of blocks");
    int promised = records.count(sizeType, "the number of " + things);
    records.skip(sizeType, 2);
    long found = 0;
    for (int block = 0; block < blocks; block++) {
      records.begin("block", block, blocks);
      int entityDimension = records.count(INT32, "an entity's dimension");
      int entity = records.number(INT32, "an entity's tag");
      draft.label(labelOfEntity.getOrDefault(List.of(entityDimension, entity), Groups.NONE));
      long kind = records.integer(INT32, "a block's type");
      found += reader.read(entityDimension, kind, records.count(sizeType, "a block's size"));
    }
    if (found != promised) {
      throw input.error(
          "the section counts %d %s, but its blocks hold %d.", promised, things, found);
    }
  }

  /** In version 2.2 it is text even in a binary file. */
  private int readTextCount(String what) throws IOException {
    input.hasWord();
    int count = Records.text(input).count(INT32, what);
    input.skipLine();
    return count;
  }

  private void readPoint() throws IOException {
    draft.addVertex(
        records.coordinate(FLOAT64), records.coordinate(FLOAT64), records.coordinate(FLOAT64));
  }

  private void readElementNodes(GmshType type) throws IOException {
    for (int corner = 0; corner < type.nodes(); corner++) {
      long node = readTag();
      int vertex = vertexOfTag.find(tag);
      if (vertex == KeyIndex.ABSENT) {
        throw input.error("node %d is out of range: no node has that tag.", node);
      }
      if (corner < type.corners()) {
        draft.addCorner(vertex);
      }
    }
    records.end();
    if (type.dimension() == 2) {
      draft.endPolygon();
    } else {
      draft.endSimplex();
    }
  }

  private void defineTag() throws IOException {
    long node = readTag();
    int next = vertexOfTag.size();
    if (vertexOfTag.add(tag) != next) {
      throw input.error("node %d is defined twice.", node);
    }
  }

  private long readTag() throws IOException {
    long node = records.integer(sizeType, "a node's tag");
    if (node < 0 || node > MAX_TAG) {
      throw input.error("a node's tag must be from 0 to %d, but is %d.", MAX_TAG, node);
    }
    tag[0] = (double) node;
    return node;
  }
}
