/** What the running Java has to offer: room on the heap, and vectors. Not API. */
@NullMarked
package io.kernelflux.internal.host;

import org.jspecify.annotations.NullMarked;
