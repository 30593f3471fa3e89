/** Whole-file writes, and I/O failures in words. Not API. */
@NullMarked
package io.kernelflux.internal.io;

import org.jspecify.annotations.NullMarked;
