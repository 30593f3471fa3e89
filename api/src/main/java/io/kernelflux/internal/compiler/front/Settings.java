package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Source;
import io.kernelflux.internal.compiler.tree.Type;
import java.util.HashMap;
import java.util.Map;

/**
 * All that the front end is given.
 *
 * @param types what {@code REAL} and its like stand for
 * @param checked whether indices and divisions are to be checked
 */
public record Settings(
    Source source,
    Map<String, Type> types,
    Map<String, Number> constants,
    int lanes,
    boolean checked) {
  public Settings withLanes(int changed) {
    return new Settings(source, types, constants, changed, checked);
  }

  public Settings withType(String name, Type type) {
    return new Settings(source, joined(types, Map.of(name, type)), constants, lanes, checked);
  }

  public Settings withConstants(Map<String, ? extends Number> added) {
    return new Settings(source, types, joined(constants, added), lanes, checked);
  }

  public Settings withoutChecks() {
    return new Settings(source, types, constants, lanes, false);
  }

  private static <V> Map<String, V> joined(Map<String, V> old, Map<String, ? extends V> added) {
    Map<String, V> all = new HashMap<>(old);
    all.putAll(added);
    return all;
  }
}
