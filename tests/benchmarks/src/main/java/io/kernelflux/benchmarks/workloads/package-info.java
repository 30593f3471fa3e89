/** What is timed in Java, and the worker process that times it on request. */
@NullMarked
package io.kernelflux.benchmarks.workloads;

import org.jspecify.annotations.NullMarked;
