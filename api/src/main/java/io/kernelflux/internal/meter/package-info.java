/** What a device counts and times, for its statistics and for timelines. */
@NullMarked
package io.kernelflux.internal.meter;

import org.jspecify.annotations.NullMarked;
