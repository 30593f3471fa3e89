/**
 * Tests for code that uses a device, with no sleeps and no GPU: {@link
 * io.kernelflux.testkit.TestDevice} is stepped and broken by hand, and {@link
 * io.kernelflux.testkit.Leaks} checks any device.
 */
@NullMarked
package io.kernelflux.testkit;

import org.jspecify.annotations.NullMarked;
