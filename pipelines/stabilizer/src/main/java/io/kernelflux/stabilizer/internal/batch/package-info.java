/** Canonicalizes many small tableaux in one launch, with a group for each. */
@NullMarked
package io.kernelflux.stabilizer.internal.batch;

import org.jspecify.annotations.NullMarked;
