/** What {@code auto} means: the one rule by which the library and the command choose a device. */
@NullMarked
package io.kernelflux.internal.choice;

import org.jspecify.annotations.NullMarked;
