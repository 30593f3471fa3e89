package io.kernelflux.internal.job;

import io.kernelflux.internal.memory.Account;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The buffers that are freed together when a scope ends. */
public final class Scope {
  /** What it holds of the device's memory. Null for the device itself. */
  final @Nullable Account account;

  final Set<BufferState> buffers = new LinkedHashSet<>();
  boolean ended;

  public Scope(@Nullable Account account) {
    this.account = account;
  }
}
