/** A detector error model's instructions, and their text. */
@NullMarked
package io.kernelflux.qec.internal.model;

import org.jspecify.annotations.NullMarked;
