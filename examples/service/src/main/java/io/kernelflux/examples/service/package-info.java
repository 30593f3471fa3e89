/** An example of kernelflux in a reactive application. Start reading at {@code Endpoints}. */
@NullMarked
package io.kernelflux.examples.service;

import org.jspecify.annotations.NullMarked;
