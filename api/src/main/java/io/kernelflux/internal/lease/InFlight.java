package io.kernelflux.internal.lease;

import java.util.concurrent.CompletableFuture;

/** A job whose every step is enqueued on a stream, but which the device may not have finished. */
record InFlight(String name, int stream, CompletableFuture<Void> finished) {}
