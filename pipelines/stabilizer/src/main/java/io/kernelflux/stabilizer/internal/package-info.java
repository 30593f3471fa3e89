/** The stabilizer pipeline's workings. Nothing here is kept between releases. */
@NullMarked
package io.kernelflux.stabilizer.internal;

import org.jspecify.annotations.NullMarked;
