/** Known-answer tests of a device, and the record of which devices have passed them. */
@NullMarked
package io.kernelflux.internal.check;

import org.jspecify.annotations.NullMarked;
