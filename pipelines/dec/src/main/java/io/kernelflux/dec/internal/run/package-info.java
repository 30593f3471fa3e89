/** Plans at work on a device: buffers, solves and time steps. */
@NullMarked
package io.kernelflux.dec.internal.run;

import org.jspecify.annotations.NullMarked;
