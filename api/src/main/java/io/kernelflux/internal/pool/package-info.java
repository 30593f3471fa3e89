/** How a pool of devices shares out jobs, and moves them when a device fails. */
@NullMarked
package io.kernelflux.internal.pool;

import org.jspecify.annotations.NullMarked;
