/**
 * Readers and writers of mesh and field files. No reader allocates on the word of a header: arrays
 * grow with the data that has really arrived, and only while the heap has room.
 */
@NullMarked
package io.kernelflux.dec.internal.formats;

import org.jspecify.annotations.NullMarked;
