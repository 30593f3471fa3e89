/** Reading and writing files as every pipeline does it. */
@NullMarked
package io.kernelflux.files;

import org.jspecify.annotations.NullMarked;
