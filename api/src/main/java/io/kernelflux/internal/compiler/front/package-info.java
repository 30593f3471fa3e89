/**
 * The front end: reads tokens, checks types and builds the tree, in one pass. It alone accepts or
 * refuses a kernel.
 */
@NullMarked
package io.kernelflux.internal.compiler.front;

import org.jspecify.annotations.NullMarked;
