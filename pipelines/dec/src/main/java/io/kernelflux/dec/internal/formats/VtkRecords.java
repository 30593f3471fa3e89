package io.kernelflux.dec.internal.formats;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.formats.MeshContent.Group;
import io.kernelflux.dec.internal.formats.MeshContent.Values;
import io.kernelflux.dec.internal.mesh.Complex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What VTK's point and cell data cannot say, as this library keeps it in a file's field data, which
 * other programs pass along unread. The name of each array tells what it holds:
 *
 * <pre>
 * kernelflux:mesh                            a checksum of the cells that the others refer to
 * kernelflux:field:TYPE:NAME                 the values of a form
 * kernelflux:region:DIMENSION:NUMBER:NAME    the simplices of a region
 * kernelflux:frame                           the step and the time in a simulation
 * </pre>
 */
final class VtkRecords {
  static final String MESH = "kernelflux:mesh";
  static final String FRAME = "kernelflux:frame";

  /** The ending of the array that shows a form of the top degree by volume. */
  static final String DENSITY = "_density";

  private static final Pattern FIELD =
      Pattern.compile("(?s)kernelflux:field:((?:primal|dual)(?:[0-3]|vector)):(.*)");
  private static final Pattern REGION =
      Pattern.compile("(?s)kernelflux:region:([0-3]):(-?\\d{1,10})?:(.*)");

  private final Complex complex;
  private final Input input;
  private final Map<String, Values> fields = new LinkedHashMap<>();
  private final List<Group> regions = new ArrayList<>();

  VtkRecords(Complex complex, Collection<VtkArray> arrays, Input input) {
    this.complex = complex;
    this.input = input;
    for (VtkArray mark : arrays) {
      if (mark.name.equals(MESH)) {
        mark.requireLength(1, input);
        if (mark.get(0) == checksum(complex)) {
          arrays.forEach(this::read);
        } else {
          input.note(
              mark.line,
              "another program has changed the cells, so the file's regions and its forms on edges and faces are lost.");
        }
      }
    }
  }

  /** Whether a field needs a record, because its array would be read as something else. */
  static boolean isNeededFor(String name, FieldType type) {
    return type.degree() > 0 || name.endsWith(DENSITY);
  }

  static String nameOf(String field, FieldType type) {
    return "kernelflux:field:" + type + ":" + field;
  }

  static String nameOf(Group region) {
    String number = region.number().isPresent() ? "" + region.number().getAsInt() : "";
    return "kernelflux:region:" + region.dimension() + ":" + number + ":" + region.name();
  }

  /** It covers all that the numbers and signs of simplices depend on. */
  static int checksum(Complex complex) {
    int cells = Arrays.hashCode(complex.vertices(complex.dimension()));
    return 31 * cells + Arrays.hashCode(complex.cellSigns());
  }

  List<Group> regions() {
    return regions;
  }

  /** Puts each recorded field in the place of the arrays that show it to a viewer. */
  void replaceViewsIn(Map<String, Values> shown) {
    fields.keySet().forEach(name -> shown.remove(name + DENSITY));
    shown.putAll(fields);
  }

  private void read(VtkArray array) {
    input.pin(array.line);
    Matcher field = FIELD.matcher(array.name);
    Matcher region = REGION.matcher(array.name);
    if (field.matches()) {
      FieldType type = FieldType.parse(field.group(1));
      requireDimension(type.degree(), array);
      int carriers = complex.count(type.simplexDimension(complex.dimension()));
      array.requireLength((long) type.components() * carriers, input);
      fields.put(field.group(2), new Values(type, array.values()));
    } else if (region.matches()) {
      int dimension = Integer.parseInt(region.group(1));
      OptionalInt number =
          region.group(2) == null
              ? OptionalInt.empty()
              : OptionalInt.of((int) Long.parseLong(region.group(2)));
      regions.add(new Group(region.group(3), number, dimension, simplices(array, dimension)));
    }
  }

  private int[] simplices(VtkArray array, int dimension) {
    requireDimension(dimension, array);
    int[] simplices = Arrays.stream(array.values()).mapToInt(value -> (int) value).toArray();
    for (int i = 0; i < simplices.length; i++) {
      if (simplices[i] <= (i == 0 ? -1 : simplices[i - 1])
          || simplices[i] >= complex.count(dimension)) {
        throw input.error(
            "%s should list simplices in ascending order, but has %d.", array, simplices[i]);
      }
    }
    return simplices;
  }

  private void requireDimension(int least, VtkArray array) {
    if (least > complex.dimension()) {
      throw input.error("%s does not fit a mesh of dimension %d.", array, complex.dimension());
    }
  }
}
