/** The parts of the suite. Each says what to measure, and what to report of it. */
@NullMarked
package io.kernelflux.benchmarks.sections;

import org.jspecify.annotations.NullMarked;
