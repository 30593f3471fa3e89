package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Source;
import io.kernelflux.internal.compiler.tree.Type;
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
}
