package io.kernelflux.manual;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A block of code in the manual.
 *
 * @param comment the HTML comment just before it, which may hold a directive
 */
record Snippet(String place, String language, String comment, String code) {
  /** What follows {@code given:}, {@code from:} or {@code not run:} in the comment. */
  Optional<String> directive(String name) {
    Matcher found =
        Pattern.compile("<!--\\s*" + name + ":(.*?)-->", Pattern.DOTALL).matcher(comment);
    return found.find() ? Optional.of(found.group(1).strip()) : Optional.empty();
  }

  boolean runsAs(String wanted) {
    return language.equals(wanted) && directive("from").isEmpty() && directive("not run").isEmpty();
  }

  String codeWithSetUp() {
    return directive("given").map(setUp -> setUp + "\n").orElse("") + code;
  }

  @Override
  public String toString() {
    return place;
  }
}
