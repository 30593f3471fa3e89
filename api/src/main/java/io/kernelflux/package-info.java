/**
 * Devices, buffers, kernels and loops as cold Reactor publishers. Start at {@link
 * io.kernelflux.Devices}.
 *
 * <p>The library implements the interfaces here; users implement only {@link
 * io.kernelflux.GroupFunction} and {@link io.kernelflux.ByteProgress}. Packages named {@code
 * internal} may change in any release.
 */
@NullMarked
package io.kernelflux;

import org.jspecify.annotations.NullMarked;
