package io.kernelflux.internal.kernel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds writes to an {@code IN} buffer. Native compilers would, but Java has no read-only arrays,
 * and such a write would go around a shared lease. With no pointers in the language, a buffer's
 * name is only ever indexed or passed on.
 */
final class ReadOnlyCheck {
  private static final Pattern HEAD =
      Pattern.compile("\\b(?:KERNEL|FUNCTION)\\s+\\w+\\s+(\\w+)\\s*\\(([^{};]*)\\)\\s*\\{");
  private static final Pattern IN = Pattern.compile("\\s*IN\\s*\\(\\s*\\w+\\s*\\)\\s*(\\w+)\\s*");
  private static final Pattern ASSIGNS =
      Pattern.compile("[\\s)]*(?:(?:\\+\\+|--)(?!\\s*[\\w(])|(?:[-+*/%&|^]|<<|>>)?=(?!=))");
  private static final Pattern STEPPED = Pattern.compile("(?:\\+\\+|--)[\\s(]*\\z");
  private static final Pattern CALLEE = Pattern.compile("(\\w+)\\s*\\z");
  private static final int LOOK_BACK = 80;

  private final SourceText source;
  private final String text;

  /** For each function, each parameter's name if it is IN, and else the empty string. */
  private final Map<String, List<String>> readOnly = new HashMap<>();

  private ReadOnlyCheck(SourceText source) {
    this.source = source;
    this.text = source.text();
  }

  static void run(SourceText source) {
    new ReadOnlyCheck(source).checkAll();
  }

  private void checkAll() {
    List<MatchResult> heads = HEAD.matcher(text).results().toList();
    heads.forEach(head -> readOnly.put(head.group(1), readOnlyNames(head)));
    for (int i = 0; i < heads.size(); i++) {
      int end = i + 1 < heads.size() ? heads.get(i + 1).start() : text.length();
      for (String name : readOnlyNames(heads.get(i))) {
        if (!name.isEmpty()) {
          checkUses(name, heads.get(i).end(), end);
        }
      }
    }
  }

  private static List<String> readOnlyNames(MatchResult head) {
    List<String> names = new ArrayList<>();
    for (String declaration : head.group(2).split(",", -1)) {
      Matcher in = IN.matcher(declaration);
      names.add(in.matches() ? in.group(1) : "");
    }
    return names;
  }

  private void checkUses(String name, int from, int to) {
    Matcher use =
        Pattern.compile("(?<![\\w.])" + name + "\\b\\s*(\\[)?").matcher(text).region(from, to);
    while (use.find()) {
      if (use.group(1) == null ? !isPassedAsIn(use.start()) : isAssigned(use.start(), use.end())) {
        throw source.errorAt(
            use.start(), "\"" + name + "\" is IN, so it cannot be written. Declare it INOUT.");
      }
    }
  }

  private boolean isAssigned(int start, int inside) {
    int at = inside;
    for (int depth = 1; depth > 0 && at < text.length(); at++) {
      depth += text.charAt(at) == '[' ? 1 : text.charAt(at) == ']' ? -1 : 0;
    }
    return ASSIGNS.matcher(text).region(at, text.length()).lookingAt()
        || before(STEPPED, start).find();
  }

  private boolean isPassedAsIn(int start) {
    int position = 0;
    int at = start;
    for (int depth = 1; depth > 0 && at > 0; ) {
      char c = text.charAt(--at);
      depth += c == ')' ? 1 : c == '(' ? -1 : 0;
      position += c == ',' && depth == 1 ? 1 : 0;
    }
    Matcher callee = before(CALLEE, at);
    List<String> names = callee.find() ? readOnly.get(callee.group(1)) : null;
    return names != null && position < names.size() && !names.get(position).isEmpty();
  }

  private Matcher before(Pattern pattern, int position) {
    return pattern.matcher(text).region(Math.max(0, position - LOOK_BACK), position);
  }
}
