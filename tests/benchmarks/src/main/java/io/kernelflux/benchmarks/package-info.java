/** The entry points: the suite, and its workloads under JMH. See {@code docs/performance.md}. */
@NullMarked
package io.kernelflux.benchmarks;

import org.jspecify.annotations.NullMarked;
