package io.kernelflux.internal.io;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts I/O failures into words, since the JDK's message is often only a path. */
public final class FileErrors {
  public static final String IS_A_FOLDER = "it is a folder, not a file";

  private FileErrors() {}

  /** Returns an error such as "Cannot read a.txt: no such file." */
  public static UncheckedIOException cannot(String verb, String name, IOException cause) {
    return new UncheckedIOException(
        "Cannot %s %s: %s.".formatted(verb, name, reason(cause)), cause);
  }

  private static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        failure instanceof FileSystemException onFile ? onFile.getReason() : failure.getMessage();
    return requireNonNullElse(reason, failure.getClass().getSimpleName());
  }
}
