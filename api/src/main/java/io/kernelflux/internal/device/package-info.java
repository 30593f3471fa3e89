/** Finds, opens and closes devices, and wires the rest of the runtime together. */
@NullMarked
package io.kernelflux.internal.device;

import org.jspecify.annotations.NullMarked;
