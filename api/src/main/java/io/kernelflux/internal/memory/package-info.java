/**
 * A device's memory: the budget and the line for it, the pool, and the cache of constants. It knows
 * nothing of jobs or leases.
 */
@NullMarked
package io.kernelflux.internal.memory;

import org.jspecify.annotations.NullMarked;
