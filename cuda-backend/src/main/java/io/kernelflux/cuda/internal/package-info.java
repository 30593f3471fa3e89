/**
 * The CUDA back end: the driver API through JCuda, and NVRTC through JNA. Not for users, who reach
 * it by opening a device such as {@code cuda:0}.
 */
@NullMarked
package io.kernelflux.cuda.internal;

import org.jspecify.annotations.NullMarked;
