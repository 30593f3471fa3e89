package io.kernelflux.dec.internal.formats;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.internal.formats.MeshContent.Group;
import io.kernelflux.files.internal.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The groups that a file puts its elements in. An element carries a label, which stands for all its
 * groups. A group becomes a region for each dimension in which it has elements.
 */
final class Groups {
  /** The label of an element in no group. */
  static final int NONE = -1;

  private static final int BYTES_PER_KEY = 200;
  private static final int KEYS_PER_HEAP_CHECK = 1 << 12;
  private static final Comparator<Key> BY_NUMBER =
      Comparator.comparingLong(key -> key.number.isPresent() ? key.number.getAsInt() : 1L << 32);

  /** A file calls a group by a name or by a number. */
  private record Key(String name, OptionalInt number) {}

  private final Input input;
  private final List<List<Key>> keysOfLabel = new ArrayList<>();
  private final Map<Integer, Integer> labelOfNumber = new HashMap<>();
  private final Map<List<Integer>, String> namesByDimensionAndNumber = new HashMap<>();
  private long keyCount;

  Groups(Input input) {
    this.input = input;
  }

  int named(List<String> names) {
    return label(names.stream().map(name -> new Key(name, OptionalInt.empty())).toList());
  }

  int numbered(List<Integer> numbers) {
    return label(numbers.stream().map(number -> new Key("", OptionalInt.of(number))).toList());
  }

  int numbered(int number) {
    return labelOfNumber.computeIfAbsent(number, unused -> numbered(List.of(number)));
  }

  /** Gives a numbered group a name too. */
  void name(int dimension, int number, String name) {
    countKey();
    namesByDimensionAndNumber.put(List.of(dimension, number), name);
  }

  /** Returns the regions of a draft that has been built, from the highest dimension down. */
  List<Group> regionsOf(MeshDraft draft, IntUnaryOperator groupsOfLabel) {
    List<Group> regions = new ArrayList<>();
    for (int k = draft.dimension(); k >= 0; k--) {
      Map<Key, Members> members = membersOf(draft.elements(k), groupsOfLabel);
      // Formats that must give each element a number write 0 when they have none to give.
      if (members.keySet().equals(Set.of(new Key("", OptionalInt.of(0))))) {
        continue;
      }
      for (Key key : members.keySet().stream().sorted(BY_NUMBER).toList()) {
        regionOf(key, k, requireNonNull(members.get(key))).ifPresent(regions::add);
      }
    }
    return regions;
  }

  private Map<Key, Members> membersOf(Elements elements, IntUnaryOperator groupsOfLabel) {
    Map<Key, Members> members = new LinkedHashMap<>();
    int label = NONE;
    List<Members> current = new ArrayList<>();
    for (int element = 0; element < elements.count; element++) {
      int next = groupsOfLabel.applyAsInt(elements.labels[element]);
      if (next != label) {
        label = next;
        current.clear();
        for (Key key : label == NONE ? List.<Key>of() : keysOfLabel.get(label)) {
          current.add(members.computeIfAbsent(key, unused -> new Members()));
        }
      }
      for (Members group : current) {
        group.add(elements.simplices[element]);
      }
    }
    return members;
  }

  private Optional<Group> regionOf(Key key, int dimension, Members members) {
    String name =
        key.number.isPresent()
            ? namesByDimensionAndNumber.getOrDefault(List.of(dimension, key.number.getAsInt()), "")
            : key.name;
    // Files number every point of the geometry, also a circle's centre, and lose nothing by it.
    if (members.strays > 0 && (dimension > 0 || !name.isEmpty())) {
      input.note(
          0,
          "left out %d of the %d elements of dimension %d in the group %s, which lie in no cell."
              .formatted(
                  members.strays,
                  members.strays + members.count,
                  dimension,
                  name.isEmpty() ? key.number.orElse(0) : Words.quote(name)));
    }
    return members.count == 0
        ? Optional.empty()
        : Optional.of(new Group(printable(name), key.number, dimension, members.ascending()));
  }

  /** Names are shown on terminals and written into XML, where control characters do harm. */
  static String printable(String name) {
    return name.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", " ");
  }

  private int label(List<Key> keys) {
    if (keys.isEmpty()) {
      return NONE;
    }
    keys.forEach(unused -> countKey());
    keysOfLabel.add(keys);
    return keysOfLabel.size() - 1;
  }

  private void countKey() {
    if (++keyCount % KEYS_PER_HEAP_CHECK == 0) {
      Growth.affordable(keyCount, BYTES_PER_KEY, input);
    }
  }

  private final class Members {
    private int[] simplices = {};
    private int count;
    private int strays;

    void add(int simplex) {
      if (simplex == Elements.NOT_IN_MESH) {
        strays++;
      } else {
        simplices = Growth.ensure(simplices, count + 1, input);
        simplices[count++] = simplex;
      }
    }

    int[] ascending() {
      Arrays.sort(simplices, 0, count);
      return IntStream.range(0, count)
          .filter(i -> i == 0 || simplices[i] != simplices[i - 1])
          .map(i -> simplices[i])
          .toArray();
    }
  }
}
