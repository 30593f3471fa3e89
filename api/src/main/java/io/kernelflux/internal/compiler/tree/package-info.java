/** The typed tree, which fixes what a kernel means on every device. */
@NullMarked
package io.kernelflux.internal.compiler.tree;

import org.jspecify.annotations.NullMarked;
