/** Blocking file helpers that the pipelines and the command share. Not API. */
@NullMarked
package io.kernelflux.internal.io;

import org.jspecify.annotations.NullMarked;
