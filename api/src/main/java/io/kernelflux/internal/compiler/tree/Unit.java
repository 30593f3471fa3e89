package io.kernelflux.internal.compiler.tree;

import io.kernelflux.internal.compiler.syntax.Source;
import java.util.List;

/**
 * A kernel as the front end has accepted it.
 *
 * @param helpers those that are not inlined, whether or not they are called
 * @param hasAxes whether its indices have a width and a height
 * @param checked whether indices and divisions are to be checked
 */
public record Unit(
    Source source,
    List<Variable> parameters,
    List<Stmt> body,
    List<Helper> helpers,
    boolean indexed,
    boolean hasAxes,
    int lanes,
    boolean checked) {
  public Unit with(List<Stmt> otherBody, List<Helper> otherHelpers) {
    return new Unit(source, parameters, otherBody, otherHelpers, indexed, hasAxes, lanes, checked);
  }
}
