/** The raw results, their statistics and their file. */
@NullMarked
package io.kernelflux.benchmarks.results;

import org.jspecify.annotations.NullMarked;
