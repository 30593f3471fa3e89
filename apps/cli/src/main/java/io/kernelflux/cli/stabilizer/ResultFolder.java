package io.kernelflux.cli.stabilizer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.kernelflux.cli.common.SeparateOutputs;
import io.kernelflux.cli.common.SeparateOutputs.Output;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.stabilizer.FileList.Entry;
import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * A folder with one result for each input, and a journal that lets a later run keep those that are
 * current. A line of the journal is the hash of the settings with an input's content, and the hash
 * of its result. So a changed input, other settings or a damaged result all mean doing it again, as
 * does a line that is lost.
 */
final class ResultFolder {
  static final String JOURNAL = ".kernelflux-done";

  private final Path folder;
  private final String extension;
  private final String settings;
  private final Set<String> lines = new HashSet<>();
  private final Set<String> inputsDone = new HashSet<>();

  /** Refuses, before any work, results that would replace each other or an input. */
  ResultFolder(Path folder, List<Entry> entries, String extension, String settings) {
    this.folder = folder;
    this.extension = extension;
    this.settings = settings;
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IllegalArgumentException(
          "With several inputs, -o names a folder, but " + folder + " is a file.");
    }
    requireSeparateResults(entries);
    try {
      Files.createDirectories(folder);
      if (Files.exists(folder.resolve(JOURNAL))) {
        lines.addAll(Files.readAllLines(folder.resolve(JOURNAL), ISO_8859_1));
        lines.forEach(line -> inputsDone.add(line.split(" ", 2)[0]));
      }
    } catch (IOException e) {
      throw Source.badInput(FileIo.cannot("write", folder, e));
    }
  }

  /** Reads the input through once, so it blocks. */
  Slot slotFor(Entry entry) {
    Path result = resultOf(entry);
    try {
      Files.createDirectories(result.toAbsolutePath().getParent());
    } catch (IOException e) {
      throw FileIo.cannot("write", result, e);
    }
    return new Slot(result, hash(settings + "\n" + entry.name() + "\n", entry.file()));
  }

  /** Where one input's result goes. */
  final class Slot {
    private final Path file;
    private final Optional<String> inputHash;

    private Slot(Path file, Optional<String> inputHash) {
      this.file = file;
      this.inputHash = inputHash;
    }

    Path file() {
      return file;
    }

    /** Reads the result through, but only if the journal knows its input. */
    boolean isCurrent() {
      return inputHash.filter(inputsDone::contains).isPresent()
          && line().filter(lines::contains).isPresent();
    }

    /** The line break comes first, so that a line that was cut short does not spoil this one. */
    void markCurrent() {
      Path journal = folder.resolve(JOURNAL);
      Optional<String> line = line();
      try {
        if (line.isPresent()) {
          Files.writeString(journal, "\n" + line.get(), CREATE, APPEND);
        }
      } catch (IOException e) {
        throw FileIo.cannot("write", journal, e);
      }
    }

    private Optional<String> line() {
      return inputHash.flatMap(input -> hash("", file).map(result -> input + " " + result));
    }
  }

  private Path resultOf(Entry entry) {
    String name = entry.name().toString();
    String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return folder.resolve(plain.endsWith(extension) ? name : name + extension);
  }

  private void requireSeparateResults(List<Entry> entries) {
    SeparateOutputs.require(
        entries.stream().map(Entry::file).toList(),
        entries.stream()
            .map(each -> new Output("the result of " + each.file(), resultOf(each)))
            .toList(),
        "Choose another folder with -o, or rename the file.");
  }

  /** Nothing for what is absent or unreadable, or for a pipe, which can be read only once. */
  private static Optional<String> hash(String prefix, Path file) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(prefix.getBytes(UTF_8));
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return Optional.of(HexFormat.of().formatHex(digest.digest()));
    } catch (IOException unreadable) {
      return Optional.empty(); // Reading it as an input will say why.
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256.", e);
    }
  }
}
