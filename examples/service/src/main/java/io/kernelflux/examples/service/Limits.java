package io.kernelflux.examples.service;

import java.time.Duration;

/**
 * What clients may take of the service.
 *
 * @param bytes the most that a body may take: as sent, once inflated, and as a packed tableau
 * @param requests the most that may be under way, whether uploading, queued, running or answering
 * @param time the longest that one may be under way, so that no stalled client keeps its place
 */
record Limits(int bytes, int requests, Duration time) {}
