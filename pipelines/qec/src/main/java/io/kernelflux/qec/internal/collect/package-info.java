/** Samples, decodes and counts an experiment in batches, and keeps the counts in a file. */
@NullMarked
package io.kernelflux.qec.internal.collect;

import org.jspecify.annotations.NullMarked;
