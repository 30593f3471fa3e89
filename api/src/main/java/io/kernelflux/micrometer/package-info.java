/** Meters for Micrometer. Only this package needs {@code micrometer-core} on the class path. */
@NullMarked
package io.kernelflux.micrometer;

import org.jspecify.annotations.NullMarked;
