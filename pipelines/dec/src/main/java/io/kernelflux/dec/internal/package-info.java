/** The exterior calculus's workings. Nothing here is kept between releases. */
@NullMarked
package io.kernelflux.dec.internal;

import org.jspecify.annotations.NullMarked;
