package io.kernelflux.internal.compiler.tree;

import java.util.List;
import java.util.Set;

/**
 * A {@code FUNCTION} that is called rather than inlined. It sees only its parameters.
 *
 * @param result what the body assigns before it ends, unless its type is void
 * @param writes whether a call may change an array of the caller's
 * @param atomic the parameters that it updates atomically
 */
public record Helper(
    String name,
    List<Variable> parameters,
    Variable result,
    List<Stmt> body,
    boolean writes,
    Set<Variable> atomic) {}
