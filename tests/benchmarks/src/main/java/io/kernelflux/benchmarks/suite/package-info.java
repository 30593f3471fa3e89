/** Starts the worker processes, and asks them in turn. */
@NullMarked
package io.kernelflux.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
