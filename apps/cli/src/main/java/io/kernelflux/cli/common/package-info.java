/**
 * What all commands share: streams, progress bars, reports, the choice of a device, and failures.
 */
@NullMarked
package io.kernelflux.cli.common;

import org.jspecify.annotations.NullMarked;
