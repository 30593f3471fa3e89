/** Tells the formats of tableau files apart, and holds the binary one. */
@NullMarked
package io.kernelflux.stabilizer.internal.files;

import org.jspecify.annotations.NullMarked;
