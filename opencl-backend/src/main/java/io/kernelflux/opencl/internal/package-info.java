/** The OpenCL back end. It makes OpenCL 1.2 calls only. Nothing here is public API. */
@NullMarked
package io.kernelflux.opencl.internal;

import org.jspecify.annotations.NullMarked;
