/** Judges targets, and writes tables and plots. */
@NullMarked
package io.kernelflux.benchmarks.report;

import org.jspecify.annotations.NullMarked;
