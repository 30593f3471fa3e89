/**
 * What a back end implements: a small synchronous interface, with no Reactor, ownership or caching.
 *
 * <p>Every failure is a {@link io.kernelflux.DeviceException} that names the driver's call and
 * code: a {@link io.kernelflux.DeviceLostException} if the device will not recover. The caller has
 * checked ranges and argument types, never passes an empty range or launch, and releases a handle
 * once, after all work that uses it has finished.
 */
@NullMarked
package io.kernelflux.internal.spi;

import org.jspecify.annotations.NullMarked;
