package io.kernelflux.internal.memory;

import io.kernelflux.internal.threads.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who asks for memory. That tells which reservation may give it, and what its wait holds up.
 *
 * @param owner the account that will hold the memory; null for scratch, and for the device itself
 * @param leased the accounts of the buffers that it has leased
 * @param holdsLeases whether it has leased any buffer, or lies in an exclusive section
 */
public record Requester(
    Origin origin, @Nullable Account owner, List<Account> leased, boolean holdsLeases) {}
