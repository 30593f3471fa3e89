package io.kernelflux.internal.job;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.lease.Mode;
import io.kernelflux.internal.lease.Resource;
import io.kernelflux.internal.memory.MemoryRequest;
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

  final MemoryRequest request;

  Footprint(MemoryRequest request) {
    this.request = request;
  }

  void create(Buffer<?> buffer) {
    request.add(buffer.state.allocation);
    if (buffer.state.owner != null) {
      kept.add(buffer);
      claims.put(buffer.state, Mode.EXCLUSIVE);
    }
  }

  void touch(BufferState buffer, Access access) {
    if (request.contains(buffer.allocation)) {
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
      request.noteLease(buffer.owner.account);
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
}
