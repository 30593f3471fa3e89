/**
 * What every device must do. Each topic is an interface of tests, {@code Suite} joins them, and a
 * device takes part with one short subclass.
 */
@NullMarked
package io.kernelflux.conformance;

import org.jspecify.annotations.NullMarked;
