package io.kernelflux.dec.internal.formats;

import io.kernelflux.dec.internal.formats.MeshContent.Group;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds regions in VTK's cell data, which covers the lower elements as well as the mesh's cells.
 */
final class VtkRegions {
  /** Where Gmsh and meshio put the numbers of groups. */
  private static final Set<String> GROUP_NUMBERS =
      Set.of("CellEntityIds", "gmsh:physical", "medit:ref", "tetgen:ref");

  /** An array with more values than this numbers the cells, rather than sorting them into parts. */
  private static final int MAX_PARTS = 256;

  private final MeshDraft draft;
  private final Groups groups;

  VtkRegions(MeshDraft draft) {
    this.draft = draft;
    groups = draft.groups();
  }

  List<Group> regionsOf(VtkArray array) {
    if (isMaskOfLowerElements(array)) {
      int label = groups.named(List.of(array.name));
      return groups.regionsOf(draft, row -> array.get(row) == 0 ? Groups.NONE : label);
    }
    if (array.components == 1 && GROUP_NUMBERS.contains(array.name)) {
      int none = array.name.equals("CellEntityIds") ? -1 : Integer.MIN_VALUE;
      return groups.regionsOf(
          draft,
          row -> array.get(row) == none ? Groups.NONE : groups.numbered((int) array.get(row)));
    }
    // VTK's own arrays, such as vtkOriginalCellIds, are bookkeeping.
    if (array.components > 1
        || !array.type.isIntegral()
        || array.name.startsWith("vtk")
        || Arrays.stream(array.values()).distinct().limit(MAX_PARTS + 1).count() > MAX_PARTS) {
      return List.of();
    }
    Map<Long, Integer> labels = new HashMap<>();
    Function<Long, Integer> part = value -> groups.named(List.of(array.name + "_" + value));
    return groups.regionsOf(draft, row -> labels.computeIfAbsent((long) array.get(row), part));
  }

  /**
   * Whether an array is 1 on some lower elements and else 0, so that as a field it would be all 0.
   */
  boolean isMaskOfLowerElements(VtkArray array) {
    Elements cells = draft.elements(draft.dimension());
    return array.components == 1
        && !GROUP_NUMBERS.contains(array.name)
        && Arrays.stream(cells.labels, 0, cells.count).allMatch(row -> array.get(row) == 0)
        && Arrays.stream(array.values()).allMatch(value -> value == 0 || value == 1)
        && Arrays.stream(array.values()).anyMatch(value -> value == 1);
  }
}
