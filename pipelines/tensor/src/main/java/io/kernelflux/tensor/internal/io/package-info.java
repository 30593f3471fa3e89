/** The JSON and NumPy forms. */
@NullMarked
package io.kernelflux.tensor.internal.io;

import org.jspecify.annotations.NullMarked;
