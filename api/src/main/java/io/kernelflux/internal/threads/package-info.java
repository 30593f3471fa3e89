/** The library's threads. All are daemons, and all sleep when there is nothing to do. */
@NullMarked
package io.kernelflux.internal.threads;

import org.jspecify.annotations.NullMarked;
