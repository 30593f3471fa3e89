package io.kernelflux.internal.compiler.syntax;

import io.kernelflux.KernelCompileException;
import java.util.ArrayList;
import java.util.List;

/** A kernel's files as one text. Its lines are numbered through all of them, from 1. */
public record Source(List<String> names, List<String> texts) {
  private static final int MAX_CHARACTERS = 4 << 20;

  /** A class file's table of lines has 16 bits for one. */
  public static final int MAX_LINES = 65_535;

  private static final int WIDEST_QUOTE = 120;

  public static Source of(String name, String text) {
    return of(List.of(name), List.of(text));
  }

  public static Source of(List<String> names, List<String> texts) {
    List<String> plain = new ArrayList<>();
    long characters = 0;
    for (String text : texts) {
      characters += text.length();
      if (characters > MAX_CHARACTERS) {
        throw new KernelCompileException(
            names.get(plain.size()) + ":1:1: a kernel's source may have at most 4 MiB.");
      }
      plain.add(text.replace("\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n'));
    }
    return new Source(List.copyOf(names), List.copyOf(plain));
  }

  /** A line as {@code file:line}. */
  public String locate(int line) {
    return find(line).place();
  }

  /** For each line, from the first, the directive that tells a C compiler where it is from. */
  public List<String> lineDirectives() {
    List<String> directives = new ArrayList<>();
    for (int file = 0; file < texts.size(); file++) {
      String name = names.get(file).replace('"', '_').replace('\\', '/').replace('\n', '_');
      long lines = 1 + texts.get(file).chars().filter(c -> c == '\n').count();
      for (int line = 1; line <= lines; line++) {
        directives.add("#line " + line + " \"" + name + "\"\n");
      }
    }
    return directives;
  }

  /** An error that gives the place, the cause, and the line with a caret. */
  public KernelCompileException error(int line, int column, String cause) {
    Line found = find(line);
    int at = Math.min(column - 1, found.text().length());
    int from = Math.max(0, at - WIDEST_QUOTE / 2);
    String quote =
        found.text().substring(from, Math.min(found.text().length(), from + WIDEST_QUOTE));
    return new KernelCompileException(
        "%s:%d: %s\n%s\n%s^"
            .formatted(
                found.place(), column, cause, quote.replace('\t', ' '), " ".repeat(at - from)));
  }

  String text() {
    return String.join("\n", texts);
  }

  private record Line(String place, String text) {}

  private Line find(int line) {
    int left = line;
    for (int file = 0; ; file++) {
      String[] lines = texts.get(file).split("\n", -1);
      if (left <= lines.length || file == texts.size() - 1) {
        return new Line(names.get(file) + ":" + left, lines[Math.min(left, lines.length) - 1]);
      }
      left -= lines.length;
    }
  }
}
