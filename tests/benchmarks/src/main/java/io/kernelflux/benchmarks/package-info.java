/** JMH benchmarks. {@code docs/performance.md} says how to run them, and what they last gave. */
@NullMarked
package io.kernelflux.benchmarks;

import org.jspecify.annotations.NullMarked;
