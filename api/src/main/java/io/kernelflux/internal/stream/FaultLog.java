package io.kernelflux.internal.stream;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.internal.threads.Workers;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Where the checked kernels on one native stream report a wrong index or a division by zero. The
 * host reads it once for each fence, and a <em>ticket</em> tells whose launch an entry is from.
 *
 * <p>It is an array of ints: the ticket that reported last, how many entries there have been, and a
 * ring of the latest. An entry is a ticket, a line, and the halves of an index and of a length.
 * {@code semantics.h} has the device's side.
 */
final class FaultLog {
  private static final int COUNT = 1;
  private static final int FIRST_ENTRY = 2;
  private static final int ENTRIES = 32;
  private static final int ENTRY_LENGTH = 6;
  private static final int LENGTH = FIRST_ENTRY + ENTRIES * ENTRY_LENGTH;

  private volatile @Nullable Memory memory;
  private int[] latest = new int[LENGTH];
  private int lastTicket;
  private boolean mayHaveNews;

  /** Blocking. Call it before a checked kernel is launched. */
  synchronized void allocate(Driver driver) {
    if (memory == null) {
      Memory made = driver.allocate(ElementType.INT, LENGTH);
      try {
        driver.write(made, 0, new HostRange(ElementType.INT, new int[LENGTH], 0, LENGTH));
      } catch (RuntimeException failure) {
        Workers.releaseQuietly(made, Memory::free);
        throw failure;
      }
      memory = made;
    }
  }

  @Nullable Memory memory() {
    return memory;
  }

  Ticket issue(KernelDefinition kernel) {
    lastTicket = lastTicket % Integer.MAX_VALUE + 1;
    return new Ticket(lastTicket, kernel);
  }

  void noteCheckedLaunch() {
    mayHaveNews = true;
  }

  /** Enqueues a read if there may be news, and returns where it will be once a fence is reached. */
  int @Nullable [] read(Stream stream) {
    if (!mayHaveNews) {
      return null;
    }
    mayHaveNews = false;
    int[] contents = new int[LENGTH];
    stream.read(requireNonNull(memory), 0, new HostRange(ElementType.INT, contents, 0, LENGTH));
    return contents;
  }

  void arrived(int[] contents, boolean isWhole) {
    latest = isWhole ? contents : latest;
  }

  /** How many launches have failed, as of the latest fence. */
  int count() {
    return latest[COUNT];
  }

  /**
   * The first fault of these tickets, if any, all of whose launches have finished.
   *
   * @param countBefore the count before the first of those launches
   */
  @Nullable DeviceException faultOf(Collection<Ticket> tickets, int countBefore) {
    DeviceException first = null;
    for (int entry = Math.max(0, count() - ENTRIES); entry < count(); entry++) {
      int at = FIRST_ENTRY + entry % ENTRIES * ENTRY_LENGTH;
      for (Ticket ticket : tickets) {
        if (ticket.number == latest[at]) {
          ticket.hasFailed = true;
          first =
              first != null
                  ? first
                  : ticket.kernel.fault(
                      latest[at + 1], cause(longAt(at + 2), longAt(at + 4)), null);
        }
      }
    }
    if (first == null && count() - countBefore > ENTRIES) {
      tickets.forEach(ticket -> ticket.hasFailed = true);
      return new DeviceException(
          "Over "
              + ENTRIES
              + " launches failed a check at once, and this job's may be among them.");
    }
    return first;
  }

  private long longAt(int low) {
    return Integer.toUnsignedLong(latest[low]) | (long) latest[low + 1] << Integer.SIZE;
  }

  private static String cause(long index, long length) {
    return length < 0
        ? "integer division by zero"
        : "index " + index + " out of bounds for length " + length;
  }
}
