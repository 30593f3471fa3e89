package io.kernelflux.internal.spi;

import io.kernelflux.GroupFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel as a back end gets it.
 *
 * @param entry the name of the kernel function
 * @param source the text to compile after the back end's prelude, which defines the language's
 *     macros; its {@code #line} directives name the user's files
 * @param lanes the size of a group
 * @param phase whether it is a loop's phase, which takes the loop's control buffer and the
 *     iteration after the parameters that it declares
 * @param parameters the names of the declared parameters
 * @param twin what the JVM device runs instead
 */
public record KernelCode(
    String entry,
    String source,
    int lanes,
    boolean phase,
    List<String> parameters,
    @Nullable GroupFunction twin) {}
