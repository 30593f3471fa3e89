package io.kernelflux.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs POSIX links, permissions and signals")
class WholeFileTest {
  private static final String WRITING = "writing";
  private static final WholeFile.Content NEW = out -> out.write("new".getBytes(UTF_8));

  @TempDir Path folder;

  @Test
  void keepsTheOldContentUntilTheNewIsWhole() throws IOException {
    Path file = oldFile();
    WholeFile.write(
        file,
        out -> {
          NEW.writeTo(out);
          out.close();
          assertThat(file).hasContent("old");
        });
    assertOnlyFileHolds("new");
  }

  @Test
  void aFailureLeavesTheFolderAsItWas() throws IOException {
    Path file = oldFile();
    WholeFile.Content failing =
        out -> {
          NEW.writeTo(out);
          throw new IOException("disk full");
        };
    assertThatIOException()
        .isThrownBy(() -> WholeFile.write(file, failing))
        .withMessage("disk full");
    assertOnlyFileHolds("old");
  }

  @Test
  void aSignalLeavesTheFolderAsItWas() throws Exception {
    Process child = writerOf(oldFile().toString()).start();
    assertThat(child.errorReader().lines().anyMatch(WRITING::equals)).isTrue();
    assertThat(folder.toFile().list()).hasSize(2);

    child.toHandle().destroy();
    assertThat(child.waitFor()).isNotZero();
    assertOnlyFileHolds("old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rwxrw-rw-"})
  void aReplacedFileKeepsItsPermissions(String permissions) throws IOException {
    Path file =
        Files.setPosixFilePermissions(oldFile(), PosixFilePermissions.fromString(permissions));
    WholeFile.write(file, NEW);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo(permissions);
  }

  @Test
  void aNewFileGetsOrdinaryPermissions() throws IOException {
    Path file = folder.resolve("new.txt");
    WholeFile.write(file, NEW);
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(Files.getPosixFilePermissions(oldFile()));
  }

  @Test
  void followsALinkEvenToAFileThatDoesNotExistYet() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("real.txt"));
    WholeFile.write(link, NEW);
    assertThat(link).isSymbolicLink();
    assertThat(folder.resolve("real.txt")).hasContent("new");
  }

  @Test
  void refusesAFolderAndALoopOfLinks() throws IOException {
    Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
    assertThatIOException()
        .isThrownBy(() -> WholeFile.write(loop, NEW))
        .withMessageEndingWith("a loop");
    assertThatIOException()
        .isThrownBy(() -> WholeFile.write(folder, NEW))
        .withMessageContaining("is a folder");
  }

  @Test
  void writesAFifoInPlace() throws Exception {
    Path fifo = folder.resolve("fifo");
    assertThat(new ProcessBuilder("mkfifo", fifo.toString()).start().waitFor()).isZero();
    FutureTask<String> reader = new FutureTask<>(() -> Files.readString(fifo));
    new Thread(reader).start();

    WholeFile.write(fifo, NEW);
    assertThat(reader.get()).isEqualTo("new");
    assertThat(Files.isRegularFile(fifo)).isFalse();
  }

  @Test
  void addsToAStandardOutputThatIsRedirectedToAFile() throws Exception {
    Process child =
        writerOf("/dev/stdout").redirectOutput(Redirect.appendTo(oldFile().toFile())).start();
    child.getOutputStream().close();
    assertThat(child.waitFor()).isZero();
    assertOnlyFileHolds("oldnew");
  }

  /** Writes to a path, says so, and finishes the file only when its standard input ends. */
  static final class SlowWriter {
    public static void main(String[] args) throws IOException {
      WholeFile.write(
          Path.of(args[0]),
          out -> {
            NEW.writeTo(out);
            System.err.println(WRITING);
            System.in.readAllBytes();
          });
    }
  }

  private static ProcessBuilder writerOf(String path) {
    return new ProcessBuilder(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-cp",
        System.getProperty("java.class.path"),
        SlowWriter.class.getName(),
        path);
  }

  private Path oldFile() throws IOException {
    return Files.writeString(folder.resolve("out.txt"), "old");
  }

  private void assertOnlyFileHolds(String content) {
    assertThat(folder.toFile().list()).containsExactly("out.txt");
    assertThat(folder.resolve("out.txt")).hasContent(content);
  }
}
