/** The workloads that both {@code bench} and the project's benchmark suite time. */
@NullMarked
package io.kernelflux.cli.workloads;

import org.jspecify.annotations.NullMarked;
