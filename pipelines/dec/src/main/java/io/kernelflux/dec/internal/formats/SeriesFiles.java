package io.kernelflux.dec.internal.formats;

import static java.util.Objects.requireNonNull;

import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Files with a number for each frame, such as {@code run_00000.vtu}. */
public record SeriesFiles(Path folder, String stem, String extension) {
  private static final Pattern NUMBERED = Pattern.compile("(.*)_(\\d{5,18})(\\.\\w+)");

  /** The frames that a {@code .pvd} file lists. */
  public static SeriesFiles framesOf(Path index) {
    String stem = String.valueOf(index.getFileName()).replaceFirst("(?i)\\.pvd$", "");
    return new SeriesFiles(requireNonNull(index.toAbsolutePath().getParent()), stem, ".vtu");
  }

  public String name(long frame) {
    return String.format(Locale.ROOT, "%s_%05d%s", stem, frame, extension);
  }

  public Path file(long frame) {
    return folder.resolve(name(frame));
  }

  /** Whether a path, which need not exist, leads to one of these files. */
  public boolean includes(Path path) {
    try {
      Path real = FileIo.realPath(path);
      return frameOf(real) >= 0 && FileIo.realPath(folder).equals(real.getParent());
    } catch (IOException unreachable) {
      return false;
    }
  }

  /** Returns the frames that have a file, from the last to the first. */
  public List<Long> framesBackwards() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.list(folder)) {
      return all.map(this::frameOf)
          .filter(frame -> frame >= 0)
          .sorted(Comparator.reverseOrder())
          .toList();
    }
  }

  /** Deletes the files of this frame and all later ones. What a kill leaves is a shorter series. */
  public void deleteFrom(long first) throws IOException {
    for (long frame : framesBackwards()) {
      if (frame >= first) {
        Files.deleteIfExists(file(frame));
      }
    }
  }

  private long frameOf(Path file) {
    Matcher name = NUMBERED.matcher(String.valueOf(file.getFileName()));
    return name.matches() && name.group(1).equals(stem) && name.group(3).equals(extension)
        ? Long.parseLong(name.group(2))
        : -1;
  }
}
