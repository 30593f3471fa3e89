package io.kernelflux.internal.kernel;

import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.spi.Resources;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A kernel's files as one text without comments, in which every line still knows its origin. */
public final class SourceText {
  private static final Pattern LINE_DIRECTIVE = Pattern.compile("#line 1 \"([^\"]*)\"\n");

  private final String text;

  private SourceText(String text) {
    this.text = text;
  }

  public static SourceText of(String source) {
    return new SourceText(file("kernel", source));
  }

  public static SourceText load(Class<?> owner, String... files) {
    StringBuilder text = new StringBuilder();
    for (String name : files) {
      text.append(file(name, Resources.read(owner, name)));
    }
    return new SourceText(text.toString());
  }

  String text() {
    return text;
  }

  /** An error that begins with the file and line of this position in the text. */
  KernelCompileException errorAt(int position, String cause) {
    return new KernelCompileException(locate(position) + ": " + cause);
  }

  /** The file and line, as {@code file:line}, of a line of the whole text, counted from 1. */
  String locateLine(int line) {
    int position = 0;
    for (int passed = 1; passed < line && position < text.length(); passed++) {
      position = text.indexOf('\n', position) + 1;
    }
    return locate(position);
  }

  /** The line breaks in a part of a text, with which a rewrite keeps its lines in place. */
  static String lineBreaks(String text, int from, int to) {
    return text.substring(from, to).replaceAll("[^\n]", "");
  }

  private String locate(int position) {
    String file = "kernel";
    int fileStart = 0;
    Matcher directive = LINE_DIRECTIVE.matcher(text).region(0, position);
    while (directive.find()) {
      file = directive.group(1);
      fileStart = directive.end();
    }
    return file + ":" + (1 + lineBreaks(text, fileStart, position).length());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof SourceText that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  private static String file(String name, String source) {
    String clean = source.replace("\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
    String quotable = name.replace('"', '_').replace('\\', '/').replace('\n', '_');
    return "#line 1 \"" + quotable + "\"\n" + withoutComments(clean) + "\n";
  }

  /** Keeps the line breaks. The language has no strings that a comment mark could hide in. */
  private static String withoutComments(String source) {
    StringBuilder code = new StringBuilder(source.length());
    int at = 0;
    while (at < source.length()) {
      int blockEnd = source.startsWith("/*", at) ? source.indexOf("*/", at + 2) : -1;
      if (blockEnd >= 0) {
        for (; at < blockEnd + 2; at++) {
          code.append(source.charAt(at) == '\n' ? '\n' : ' ');
        }
      } else if (source.startsWith("//", at)) {
        int lineEnd = source.indexOf('\n', at);
        at = lineEnd < 0 ? source.length() : lineEnd;
      } else {
        code.append(source.charAt(at++));
      }
    }
    return code.toString();
  }
}
