package io.kernelflux.internal.io;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a file so that its readers see the old content or the new, and never a part. */
public final class WholeFile {
  private static final int MAX_LINKS = 40;

  /** What a file is to hold. */
  @FunctionalInterface
  public interface Content {
    /** Writes everything to a buffered stream, which it may close but need not. */
    void writeTo(OutputStream out) throws IOException;
  }

  private WholeFile() {}

  /**
   * Creates or replaces a file, blocking until it is written. If {@code content} throws or the JVM
   * exits first, the folder is left as it was.
   *
   * <p>Symbolic links are followed, and a replaced file keeps its permissions. A target that cannot
   * be replaced, such as a FIFO or {@code /dev/stdout}, is written in place.
   */
  public static void write(Path target, Content content) throws IOException {
    Path file = followLinks(target.toAbsolutePath());
    checkWritable(file);
    if (isDescriptor(file) || (Files.exists(file) && !Files.isRegularFile(file))) {
      fill(FileChannel.open(file, WRITE, APPEND), content);
      return;
    }
    try (Draft draft = new Draft(file)) {
      fill(draft.create(), content);
      draft.publish();
    }
  }

  /** The one name of the file that {@link #write} would write, which need not exist yet. */
  public static Path realPath(Path target) throws IOException {
    Path file = followLinks(target.toAbsolutePath());
    Path folder = file.getParent();
    if (folder == null || (Files.exists(file) && !isDescriptor(file))) {
      return file.toRealPath();
    }
    return realPath(folder).resolve(file.getFileName()).normalize();
  }

  private static void fill(FileChannel channel, Content content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel))) {
      content.writeTo(out);
    }
  }

  /** Unlike {@link Path#toRealPath}, follows a link to a file that does not exist yet. */
  private static Path followLinks(Path start) throws IOException {
    Path path = start;
    for (int links = 0; Files.isSymbolicLink(path) && !isDescriptor(path); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(start.toString(), null, "its symbolic links form a loop");
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    return path;
  }

  /** A redirected standard output leads to a regular file, but the shell holds that one open. */
  private static boolean isDescriptor(Path path) throws IOException {
    Path folder = path.getParent();
    if (folder == null || !folder.endsWith("fd")) {
      return false;
    }
    Path realFolder = folder.toRealPath();
    return realFolder.startsWith("/proc") || realFolder.startsWith("/dev");
  }

  private static void checkWritable(Path file) throws IOException {
    Path folder = file.getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new FileSystemException(file.toString(), null, FileErrors.IS_A_FOLDER);
    }
    if (!Files.isDirectory(folder)) {
      throw new FileSystemException(file.toString(), null, "there is no folder " + folder);
    }
    // A rename would go through, but whoever made the file read-only meant to keep it.
    if (Files.exists(file) && !Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
  }
}
