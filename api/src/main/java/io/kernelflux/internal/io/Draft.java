package io.kernelflux.internal.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** A temporary sibling that takes a file's place, or is deleted on close or when the JVM exits. */
final class Draft implements Closeable {
  private final Path target;
  private final Path path;
  private final Thread exitHook = new Thread(this::discard, "kernelflux-discard-draft");
  private boolean discarded;

  Draft(Path target) {
    this.target = target;
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    this.path = target.resolveSibling(".kernelflux-" + unique + ".tmp");
  }

  /** Holds the lock so that the exit hook cannot run just before the file appears. */
  synchronized FileChannel create() throws IOException {
    try {
      Runtime.getRuntime().addShutdownHook(exitHook);
    } catch (IllegalStateException exiting) {
      throw new IOException("the JVM is exiting", exiting);
    }
    if (!targetHasPermissions()) {
      return FileChannel.open(path, CREATE_NEW, WRITE);
    }
    // The draft of a private file is private from its first moment.
    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(target);
    return FileChannel.open(
        path, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(permissions));
  }

  synchronized void publish() throws IOException {
    if (discarded) {
      throw new IOException("the JVM is exiting");
    }
    if (targetHasPermissions()) {
      // The umask may have cleared some of them at creation.
      Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(target));
    }
    Files.move(path, target, ATOMIC_MOVE);
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException exiting) {
      // The hook is running, and has nothing left to delete.
    }
  }

  private synchronized void discard() {
    discarded = true;
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw FileErrors.cannot("delete", path.toString(), e);
    }
  }

  private boolean targetHasPermissions() {
    return Files.exists(target)
        && target.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
