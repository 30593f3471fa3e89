/**
 * The library's threads, and how work passes between them. All are daemons, and all sleep when
 * there is nothing to do.
 *
 * <p>A device's state belongs to its {@code DeviceThread}. So unless a class of the runtime says
 * otherwise, it is used only there, its futures complete there, and it has no lock. Futures rather
 * than publishers join the steps, because they cannot be cancelled from outside and pass on every
 * {@code Error}.
 */
@NullMarked
package io.kernelflux.internal.threads;

import org.jspecify.annotations.NullMarked;
