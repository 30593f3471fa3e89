/**
 * What every device shares: jobs, ownership, memory, loops and signals.
 *
 * <p>A job is recorded on the subscriber's thread ({@code Recorder}), run on the device thread
 * ({@code Execution}) and signalled on a third ({@code Mailbox}). Unless a class says otherwise,
 * its state belongs to the device thread, and its futures complete there, so it needs no lock. "The
 * device thread" includes a thread that stands in for it ({@code Engine.begin}). Futures rather
 * than publishers join the steps because they cannot be cancelled from outside and pass on every
 * {@code Error}.
 */
@NullMarked
package io.kernelflux.internal.runtime;

import org.jspecify.annotations.NullMarked;
