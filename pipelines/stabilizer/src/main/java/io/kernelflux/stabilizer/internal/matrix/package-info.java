/**
 * Check matrices in the files where people keep codes: 0/1 text, Matrix Market, alist and NumPy.
 */
@NullMarked
package io.kernelflux.stabilizer.internal.matrix;

import org.jspecify.annotations.NullMarked;
