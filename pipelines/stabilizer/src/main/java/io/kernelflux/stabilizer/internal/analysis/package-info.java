/** What is read off a tableau or its canonical forms. Each class adds its steps to a job. */
@NullMarked
package io.kernelflux.stabilizer.internal.analysis;

import org.jspecify.annotations.NullMarked;
