package io.kernelflux.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceLostException;
import io.kernelflux.DeviceMemoryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class KernelCacheTest {
  private static final CacheKey KEY = new CacheKey("source", "options");

  private Path folder;
  private KernelCache cache;

  @BeforeEach
  void open(@TempDir Path parent) {
    folder = parent.resolve("caches/kernelflux");
    cache = KernelCache.in(folder);
  }

  @Test
  void aBinaryIsFoundAgainUnderItsOwnKeyOnly() {
    assertThat(load(KEY)).isEmpty();
    store(KEY, "binary");
    cache = KernelCache.in(folder);

    assertThat(load(new CacheKey("source", "options"))).hasValue("binary");
    assertThat(load(new CacheKey("source", "other options"))).isEmpty();
    assertThat(load(new CacheKey("sourceo", "ptions"))).isEmpty();
  }

  @Test
  void anEntryCutOrChangedAtAnyByteIsAMissAndIsReplaced() throws IOException {
    store(KEY, "binary");
    byte[] sound = Files.readAllBytes(fileOf(KEY));
    for (int i = 0; i < sound.length; i++) {
      byte[] changed = sound.clone();
      changed[i] ^= 1;
      for (byte[] damaged : List.of(changed, Arrays.copyOf(sound, i))) {
        Files.write(fileOf(KEY), damaged);
        assertThat(load(KEY)).as("byte %d", i).isEmpty();
      }
    }
    store(KEY, "binary");

    assertThat(load(KEY)).hasValue("binary");
  }

  @Test
  void anotherKeysEntryIsAMiss() throws IOException {
    CacheKey other = new CacheKey("other");
    store(other, "binary");
    Files.copy(fileOf(other), fileOf(KEY));

    assertThat(load(KEY)).isEmpty();
  }

  @Test
  void aRejectedEntryIsAMissButAFailingDeviceIsAnError() {
    store(KEY, "binary");

    assertThat(loadFailing(new DeviceException("invalid image"))).isEmpty();
    for (var failure :
        List.of(new DeviceLostException("lost"), new DeviceMemoryException("full"))) {
      assertThatThrownBy(() -> loadFailing(failure)).isSameAs(failure);
    }
  }

  @Test
  void theEntriesUnusedForLongestAreEvictedAndNothingElse() throws IOException {
    cache = new KernelCache(new CacheFolder(folder, 3L * (CacheKey.HEADER_BYTES + 1)));
    List<CacheKey> keys = List.of(new CacheKey("a"), new CacheKey("b"), new CacheKey("c"));
    for (int i = 0; i < keys.size(); i++) {
      store(keys.get(i), "x");
      age(fileOf(keys.get(i)), i + 1);
    }
    Path abandoned = age(Files.writeString(folder.resolve(KEY.hex() + "-1.draft"), "half"), 0);
    Path notes = age(Files.writeString(folder.resolve("notes.bin"), "mine".repeat(100)), 0);
    assertThat(load(keys.get(0))).isPresent();

    store(KEY, "x");
    store(new CacheKey("larger than the whole cache"), "x".repeat(1000));

    assertThat(abandoned).doesNotExist();
    assertThat(folder.toFile().listFiles())
        .extracting(file -> file.toPath())
        .containsExactlyInAnyOrder(fileOf(keys.get(0)), fileOf(keys.get(2)), fileOf(KEY), notes);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyTheOwnerHasAccess() throws IOException {
    store(KEY, "binary");

    assertThat(permissions(folder)).isEqualTo("rwx------");
    assertThat(permissions(fileOf(KEY))).isEqualTo("rw-------");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFolderThatAnyoneMayWriteIsNotUsed() throws IOException {
    store(KEY, "binary");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));

    assertKeepsNothing();
  }

  @Test
  void aFolderThatCannotBeMadeOnlyCostsTime() throws IOException {
    Files.createFile(folder.getParent());

    assertKeepsNothing();
  }

  @Test
  void aCacheThatIsOffKeepsNothing() {
    cache = KernelCache.OFF;

    assertKeepsNothing();
  }

  @Test
  void aFailedWriteLeavesNoDraft() throws IOException {
    Files.createDirectories(fileOf(KEY).resolve("in the way"));

    store(KEY, "binary");

    assertThat(load(KEY)).isEmpty();
    assertThat(folder.toFile().list()).containsExactly(KEY.hex() + ".bin");
  }

  private void assertKeepsNothing() {
    cache.store(
        KEY,
        () -> {
          throw new AssertionError("The driver was asked for a binary.");
        });
    assertThat(load(KEY)).isEmpty();
  }

  private void store(CacheKey key, String binary) {
    cache.store(key, () -> binary.getBytes(UTF_8));
  }

  private Optional<String> load(CacheKey key) {
    return cache.load(key, binary -> new String(binary, UTF_8));
  }

  private Optional<String> loadFailing(DeviceException failure) {
    return cache.load(
        KEY,
        binary -> {
          throw failure;
        });
  }

  private Path fileOf(CacheKey key) {
    return folder.resolve(key.hex() + ".bin");
  }

  private static Path age(Path file, int daysAfterEpoch) throws IOException {
    return Files.setLastModifiedTime(file, FileTime.fromMillis(daysAfterEpoch * 86_400_000L));
  }

  private static String permissions(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
