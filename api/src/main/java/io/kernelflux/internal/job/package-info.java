/**
 * Jobs, and the buffers and scopes that they work with. A job is recorded on the subscriber's
 * thread ({@code Recorder}) and run on the device's ({@code Jobs}).
 */
@NullMarked
package io.kernelflux.internal.job;

import org.jspecify.annotations.NullMarked;
