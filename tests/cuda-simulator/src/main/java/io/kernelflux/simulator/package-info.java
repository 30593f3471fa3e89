/** Puts the CUDA simulator in place of NVIDIA's driver for a JVM's tests, and steers it. */
@NullMarked
package io.kernelflux.simulator;

import org.jspecify.annotations.NullMarked;
