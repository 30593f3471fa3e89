/** Renders a tree as a JVM class. */
@NullMarked
package io.kernelflux.internal.compiler.jvm;

import org.jspecify.annotations.NullMarked;
