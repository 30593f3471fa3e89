package io.kernelflux.cli.stabilizer;

import io.kernelflux.cli.common.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Expands a command's files and folders. */
final class FileList {
  /** A file, and its name below the folder that it was found in, or else its last name. */
  record Entry(Path file, Path name) {}

  private FileList() {}

  /**
   * Goes into subfolders, in order of name, but not into hidden or linked ones, those of results,
   * or {@code skipped}. What cannot be read is listed, so that reading it reports why.
   */
  static List<Entry> of(List<Path> arguments, @Nullable Path skipped) {
    List<Entry> entries = new ArrayList<>();
    for (Path argument : arguments) {
      if (argument.equals(Streams.DASH)) {
        throw new IllegalArgumentException("Standard input cannot be one of several files.");
      }
      if (Files.isDirectory(argument)) {
        entries.addAll(below(argument, skipped));
      } else {
        entries.add(new Entry(argument, argument.getFileName()));
      }
    }
    if (entries.isEmpty()) {
      throw new IllegalArgumentException("There are no files in " + arguments.get(0) + ".");
    }
    return entries.stream().distinct().toList();
  }

  private static List<Entry> below(Path folder, @Nullable Path skipped) {
    if (isSame(folder, skipped)) {
      throw new IllegalArgumentException(
          "The results cannot go to %s, which is an input. Choose another folder with -o."
              .formatted(folder));
    }
    return filesIn(folder, skipped)
        .map(file -> new Entry(file, folder.relativize(file)))
        .sorted(Comparator.comparing(Entry::name))
        .toList();
  }

  private static Stream<Path> filesIn(Path folder, @Nullable Path skipped) {
    List<Path> children;
    try (Stream<Path> listed = Files.list(folder)) {
      children = listed.filter(child -> !isHidden(child)).toList();
    } catch (IOException unreadable) {
      return Stream.of(folder);
    }
    return children.stream()
        .flatMap(
            child -> {
              if (!Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                return Stream.of(child)
                    .filter(file -> Files.isRegularFile(file) || !Files.exists(file));
              }
              boolean ofResults =
                  Files.exists(child.resolve(ResultFolder.JOURNAL)) || isSame(child, skipped);
              return ofResults ? Stream.empty() : filesIn(child, skipped);
            });
  }

  private static boolean isSame(Path folder, @Nullable Path other) {
    try {
      return other != null && Files.isSameFile(folder, other);
    } catch (IOException absent) {
      return false;
    }
  }

  private static boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }
}
