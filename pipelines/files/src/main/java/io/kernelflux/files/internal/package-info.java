/** What the pipelines' file formats share. Not API. */
@NullMarked
package io.kernelflux.files.internal;

import org.jspecify.annotations.NullMarked;
