package io.kernelflux.dec;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.internal.formats.SeriesFiles;
import io.kernelflux.dec.internal.formats.VtkXml;
import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The place that one simulation has taken for its {@linkplain VtkFiles#writeSeries series} and for
 * pictures of its frames. The factories block, and throw {@link java.io.UncheckedIOException}.
 */
public final class FrameSeries {
  /** The name of a series that is given only its folder. */
  public static final String INDEX = "simulation.pvd";

  private static final String PICTURE = ".png";

  private final Path index;
  private final Map<String, SeriesFiles> pictures = new HashMap<>();

  private FrameSeries(Path index) {
    this.index = index;
  }

  /**
   * Takes the first of FOLDER, FOLDER-2 and so on that holds no run, even if others try at once.
   */
  public static FrameSeries inUnused(Path folder, Collection<String> fields) {
    for (int number = 1; ; number++) {
      Path index = Path.of(number == 1 ? folder.toString() : folder + "-" + number, INDEX);
      try {
        Path candidate = Files.createDirectories(folderOf(index));
        if (filesIn(candidate, ".*\\.(pvd|vtu|png)").isEmpty()) {
          return replacing(Files.createFile(index), fields);
        }
      } catch (FileAlreadyExistsException taken) {
        // By a file of the folder's name, or by another run just now.
      } catch (IOException e) {
        throw FileIo.cannot("create", index, e);
      }
    }
  }

  /** Deletes the pictures of the series that had this name. Its frames go as the new ones come. */
  public static FrameSeries replacing(Path index, Collection<String> fields) {
    Path folder = folderOf(index);
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IllegalArgumentException(
          "Cannot write frames to %s: it is a file, not a folder.".formatted(folder));
    }
    FrameSeries series = new FrameSeries(index);
    try {
      Files.createDirectories(folder);
      Set<String> oldAndNew = new HashSet<>(fieldsOf(index));
      oldAndNew.addAll(fields);
      Set<String> taken = series.plainNamesOfOthers();
      for (String field : oldAndNew) {
        SeriesFiles own = prefixedPictures(index, field);
        own.deleteFrom(0);
        if (!taken.contains(field)) {
          own = plainPictures(index, field);
          own.deleteFrom(0);
        }
        series.pictures.put(field, own);
      }
    } catch (IOException e) {
      throw FileIo.cannot("write", index, e);
    }
    return series;
  }

  /** Deletes nothing, and names further pictures as the series has named those so far. */
  public static FrameSeries continuing(Path index, Collection<String> fields) {
    FrameSeries series = new FrameSeries(index);
    try {
      Set<String> taken = series.plainNamesOfOthers();
      for (String field : fields) {
        SeriesFiles prefixed = prefixedPictures(index, field);
        boolean isPlain = !taken.contains(field) && !Files.exists(prefixed.file(0));
        series.pictures.put(field, isPlain ? plainPictures(index, field) : prefixed);
      }
    } catch (IOException e) {
      throw FileIo.cannot("read", index, e);
    }
    return series;
  }

  /** Whether a series with this index may give a frame or a picture the name of that file. */
  public static boolean mayWrite(Path index, Collection<String> fields, Path file) {
    return SeriesFiles.framesOf(index).includes(file)
        || fields.stream()
            .flatMap(
                field -> Stream.of(plainPictures(index, field), prefixedPictures(index, field)))
            .anyMatch(files -> files.includes(file));
  }

  /** The {@code .pvd} file. */
  public Path index() {
    return index;
  }

  /** The file for a picture of one of the fields. Frames count from 0. */
  public Path picture(String field, long frame) {
    return requireNonNull(pictures.get(field)).file(frame);
  }

  /** The fields whose pictures another series in the folder has under the field's name alone. */
  private Set<String> plainNamesOfOthers() throws IOException {
    Set<String> taken = new HashSet<>();
    for (Path other : filesIn(folderOf(index), ".*\\.pvd")) {
      if (!Files.exists(index) || !Files.exists(other) || !Files.isSameFile(other, index)) {
        for (String field : fieldsOf(other)) {
          if (!Files.exists(prefixedPictures(other, field).file(0))) {
            taken.add(field);
          }
        }
      }
    }
    return taken;
  }

  private static List<String> fieldsOf(Path index) throws IOException {
    Path first = SeriesFiles.framesOf(index).file(0);
    return Files.isRegularFile(first)
        ? VtkXml.arrayNames(first).stream().filter(Expression::isName).toList()
        : List.of();
  }

  private static SeriesFiles plainPictures(Path index, String field) {
    return new SeriesFiles(folderOf(index), field, PICTURE);
  }

  private static SeriesFiles prefixedPictures(Path index, String field) {
    return plainPictures(index, SeriesFiles.framesOf(index).stem() + "-" + field);
  }

  private static List<Path> filesIn(Path folder, String pattern) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(file -> file.toString().toLowerCase(Locale.ROOT).matches(pattern)).toList();
    }
  }

  private static Path folderOf(Path index) {
    return requireNonNull(index.toAbsolutePath().getParent());
  }
}
