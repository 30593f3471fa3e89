package io.kernelflux.internal.cache;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A file for each key, within a total size. It takes no locks: a file appears whole, by a rename,
 * and any file may vanish at any time.
 */
final class CacheFolder {
  /** Entries, and drafts that a killed process left. The folder may hold other things too. */
  private static final Pattern OWN_FILE = Pattern.compile("[0-9a-f]{64}(\\.bin|-.*\\.draft)");

  private final Path path;
  private final long maxBytes;
  private final boolean posix;

  /** A file as it was when listed, so that sorting sees no change. */
  private record Listed(File file, long bytes, long lastUsed) {}

  CacheFolder(Path path, long maxBytes) {
    this.path = path;
    this.maxBytes = maxBytes;
    this.posix = path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** The key's file, if it has one, which then counts as new. */
  Optional<byte[]> read(CacheKey key) throws IOException {
    Path file = fileOf(key);
    if (!Files.isRegularFile(file) || !isPrivate() || Files.size(file) > maxBytes) {
      return Optional.empty();
    }
    Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
    return Optional.of(Files.readAllBytes(file));
  }

  /** Makes the folder if need be, and says whether it may be written. */
  boolean prepare() throws IOException {
    if (!Files.isDirectory(path)) {
      create();
    }
    return isPrivate();
  }

  void write(CacheKey key, byte[] entry) throws IOException {
    if (entry.length > maxBytes) {
      return;
    }
    // A temporary file is its owner's alone.
    Path draft = Files.createTempFile(path, key.hex() + "-", ".draft");
    try {
      Files.write(draft, entry);
      Files.move(draft, fileOf(key), ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    evictOldest();
  }

  private void create() throws IOException {
    if (posix) {
      var ownerOnly = PosixFilePermissions.fromString("rwx------");
      Files.createDirectories(path, PosixFilePermissions.asFileAttribute(ownerOnly));
    } else {
      Files.createDirectories(path);
    }
  }

  /** Entries are code that will run, so a stranger's folder, or one open to all, is not used. */
  private boolean isPrivate() throws IOException {
    return Files.isWritable(path)
        && !(posix && Files.getPosixFilePermissions(path).contains(OTHERS_WRITE));
  }

  private void evictOldest() throws IOException {
    long total = 0;
    for (Listed listed : newestFirst()) {
      total += listed.bytes();
      if (total > maxBytes) {
        Files.deleteIfExists(listed.file().toPath());
      }
    }
  }

  /** Uses {@link File}, which answers zero for a file that has vanished rather than throw. */
  private List<Listed> newestFirst() {
    return Stream.ofNullable(path.toFile().listFiles())
        .flatMap(Arrays::stream)
        .filter(file -> OWN_FILE.matcher(file.getName()).matches())
        .map(file -> new Listed(file, file.length(), file.lastModified()))
        .sorted(Comparator.comparingLong(Listed::lastUsed).reversed())
        .toList();
  }

  private Path fileOf(CacheKey key) {
    return path.resolve(key.hex() + ".bin");
  }
}
