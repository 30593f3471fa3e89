package io.kernelflux.internal.job;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.lease.Mode;
import io.kernelflux.internal.lease.Resource;
import io.kernelflux.internal.lease.Section;
import io.kernelflux.internal.memory.Account;
import io.kernelflux.internal.memory.Requester;
import io.kernelflux.internal.memory.Supplies;
import io.kernelflux.internal.threads.Origin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The buffers that a job's steps touch, and how. Built while recording, and fixed after. */
final class Footprint {
  /** What a step does to a buffer. */
  enum Access {
    READ,
    UPDATE,
    WRITE_PART,
    WRITE_ALL
  }

  /** The leases that the job needs: on all but its scratch. */
  final Map<Resource, Mode> claims = new LinkedHashMap<>(4);

  /** The buffers that it leases, and that existed before it. */
  final List<BufferState> older = new ArrayList<>(2);

  /** Older buffers whose contents the job depends on, some perhaps twice. */
  final List<BufferState> inputs = new ArrayList<>(2);

  /** Older buffers that the job changes. */
  final List<BufferState> outputs = new ArrayList<>(2);

  /** The outputs in which nothing of the old contents is left. */
  final List<BufferState> replaced = new ArrayList<>(0);

  /** Its new buffers that outlive it. */
  final List<Buffer<?>> kept = new ArrayList<>(0);

  final Supplies supplies;

  Footprint(Supplies supplies) {
    this.supplies = supplies;
  }

  void create(Buffer<?> buffer) {
    boolean isKept = buffer.state.owner != null;
    supplies.add(buffer.state.allocation, isKept);
    if (isKept) {
      kept.add(buffer);
      claims.put(buffer.state, Mode.EXCLUSIVE);
    }
  }

  void touch(BufferState buffer, Access access) {
    if (supplies.contains(buffer.allocation)) {
      return;
    }
    if (buffer.owner == null) {
      throw new IllegalArgumentException("The " + buffer + " is another job's scratch.");
    }
    Mode before =
        access == Access.READ
            ? claims.putIfAbsent(buffer, Mode.SHARED)
            : claims.put(buffer, Mode.EXCLUSIVE);
    if (before == null) {
      older.add(buffer);
    }
    if (access != Access.READ && before != Mode.EXCLUSIVE) {
      outputs.add(buffer);
    }
    if (before == Mode.EXCLUSIVE && replaced.contains(buffer)) {
      return;
    }
    if (access == Access.WRITE_ALL) {
      replaced.add(buffer);
    } else if (access != Access.WRITE_PART && before != Mode.SHARED) {
      inputs.add(buffer);
    }
  }

  /** The error for the first input that a fault has marked, if one has. */
  @Nullable DeviceException tornInput() {
    for (BufferState input : inputs) {
      if (input.mark != null) {
        return input.tornError();
      }
    }
    return null;
  }

  /** Marks the outputs after a fault. After none, clears the marks of what was replaced. */
  void updateMarks(@Nullable Throwable fault) {
    for (BufferState output : fault == null ? replaced : outputs) {
      // The first fault is the cause; later jobs only trip over it.
      if (fault == null || output.mark == null) {
        output.mark = fault;
      }
    }
  }

  /** The job as it waits for memory, holding its leases. */
  Requester requester(Origin origin) {
    List<Account> leased = new ArrayList<>(0);
    for (BufferState buffer : older) {
      if (buffer.owner != null && buffer.owner.account != null) {
        leased.add(buffer.owner.account);
      }
    }
    Account owner = kept.isEmpty() ? null : requireNonNull(kept.get(0).state.owner).account;
    boolean holdsLeases = !older.isEmpty() || Section.of(origin.context()) != null;
    return new Requester(origin, owner, leased, holdsLeases);
  }
}
