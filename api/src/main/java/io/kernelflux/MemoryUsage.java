package io.kernelflux;

/**
 * A device's memory, in bytes.
 *
 * @param used taken by open buffers and running jobs, or reserved by scopes
 * @param peak the most that {@code used} has been since the device was opened
 * @param pooled free, but kept for reuse; given back when anything needs the room. On the JVM
 *     device, the garbage collector may have taken some of it
 * @param cached taken by copies of {@linkplain ConstantArray constant arrays}. Those that running
 *     jobs read are in {@code used} too; the rest are given back when anything needs the room
 */
public record MemoryUsage(long used, long peak, long pooled, long cached) {}
