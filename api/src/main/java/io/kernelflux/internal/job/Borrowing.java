package io.kernelflux.internal.job;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.NativeAccess;
import io.kernelflux.internal.lease.Leasing;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.internal.stream.Submission;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A step that lends the driver's handles to the user's code, on a thread that may block. */
final class Borrowing implements Step, NativeAccess {
  private final List<Buffer<?>> borrowed;
  private final Consumer<? super NativeAccess> borrower;

  /** Set only during the call. */
  private volatile @Nullable Stream stream;

  Borrowing(List<Buffer<?>> borrowed, Consumer<? super NativeAccess> borrower) {
    this.borrowed = borrowed;
    this.borrower = borrower;
  }

  @Override
  public CompletableFuture<Void> enqueue(Submission submission) {
    return submission.lend(this::lend);
  }

  private void lend(Stream lent) {
    stream = lent;
    try {
      Leasing.lend(
          borrowed.stream().map(buffer -> buffer.state).toList(), () -> borrower.accept(this));
    } finally {
      stream = null;
    }
  }

  @Override
  public <H> H handle(DeviceBuffer<?> buffer, Class<H> type) {
    requireLent();
    if (!borrowed.contains(buffer)) {
      throw new IllegalArgumentException("The job did not borrow " + buffer + ".");
    }
    return as(type, ((Buffer<?>) buffer).state.requireMemory().handle());
  }

  @Override
  public <H> H stream(Class<H> type) {
    return as(type, requireLent().handle());
  }

  private Stream requireLent() {
    Stream lent = stream;
    if (lent == null) {
      throw new IllegalStateException("Native handles are valid only during the borrowing call.");
    }
    return lent;
  }

  private static <H> H as(Class<H> type, Object handle) {
    if (!type.isInstance(handle)) {
      throw new IllegalArgumentException(
          "On this device the handle is a %s, not a %s."
              .formatted(handle.getClass().getTypeName(), type.getTypeName()));
    }
    return type.cast(handle);
  }
}
