package io.kernelflux.dec.internal.compile;

import io.kernelflux.dec.internal.graph.Node;
import java.util.OptionalInt;

/**
 * A node that a kernel writes to a buffer.
 *
 * @param label its name in an explanation
 * @param watched its number among a simulation's fields, if the kernel looks for NaN in it
 */
record Store(Node node, Argument buffer, String label, OptionalInt watched) {}
