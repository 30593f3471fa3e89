/** Who may read and write what, and who is next. It knows nothing of devices or memory. */
@NullMarked
package io.kernelflux.internal.lease;

import org.jspecify.annotations.NullMarked;
