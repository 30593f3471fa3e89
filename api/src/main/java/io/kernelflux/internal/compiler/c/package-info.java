/**
 * Renders a tree as CUDA C++ or OpenCL C. A back end's prelude has all that differs between them.
 */
@NullMarked
package io.kernelflux.internal.compiler.c;

import org.jspecify.annotations.NullMarked;
