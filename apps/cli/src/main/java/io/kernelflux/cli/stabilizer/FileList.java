package io.kernelflux.cli.stabilizer;

import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
    List<Entry> found = new ArrayList<>();
    try {
      Path root = folder.toRealPath();
      if (skipped != null && Files.exists(skipped) && Files.isSameFile(root, skipped)) {
        throw new IllegalArgumentException(
            "The results cannot go to "
                + folder
                + ", which is an input. Choose another folder with -o.");
      }
      Files.walkFileTree(
          root,
          new SimpleFileVisitor<Path>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes)
                throws IOException {
              boolean skip =
                  isHidden(inner)
                      || Files.exists(inner.resolve(ResultFolder.JOURNAL))
                      || (skipped != null
                          && Files.exists(skipped)
                          && Files.isSameFile(inner, skipped));
              return skip && !inner.equals(root)
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              return Files.isRegularFile(file) || Files.notExists(file)
                  ? add(file)
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
              return add(file);
            }

            private FileVisitResult add(Path file) {
              if (!isHidden(file)) {
                found.add(new Entry(folder.resolve(root.relativize(file)), root.relativize(file)));
              }
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw Source.badInput(FileIo.cannot("read", folder, e));
    }
    found.sort(Comparator.comparing(Entry::name));
    return found;
  }

  private static boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }
}
