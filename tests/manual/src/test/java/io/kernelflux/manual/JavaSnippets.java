package io.kernelflux.manual;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Makes one script of all Java snippets: each is a method, whose publishers are subscribed. */
final class JavaSnippets {
  private static final Pattern PUBLISHER =
      Pattern.compile("^(?:Mono|Flux)<.*?> (\\w+) =", Pattern.MULTILINE);

  private static final String SCRIPT =
      """
      import static io.kernelflux.ElementType.*;
      import static org.assertj.core.api.Assertions.assertThat;
      import io.kernelflux.*;
      import io.kernelflux.dec.*;
      import io.kernelflux.micrometer.*;
      import io.kernelflux.qec.*;
      import io.kernelflux.stabilizer.*;
      import io.kernelflux.tensor.*;
      import io.kernelflux.testkit.*;
      import io.micrometer.core.instrument.MeterRegistry;
      import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
      import java.nio.file.*;
      import java.time.*;
      import java.util.*;
      import java.util.function.*;
      import java.util.stream.*;
      import reactor.core.publisher.Flux;
      import reactor.core.publisher.Mono;
      import reactor.test.StepVerifier;

      class Snippets {
        static final Device device = Devices.jvm();

        public static void main(String[] args) throws Exception {
      %s  }
      %s}
      """;

  private JavaSnippets() {}

  /** The script prints each snippet's place before it runs it. */
  static String scriptOf(List<Snippet> snippets) {
    return SCRIPT.formatted(
        IntStream.range(0, snippets.size())
            .mapToObj(
                k -> "System.out.println(\"%s\"); snippet%d();\n".formatted(snippets.get(k), k))
            .collect(joining()),
        IntStream.range(0, snippets.size())
            .mapToObj(k -> methodOf(k, snippets.get(k)))
            .collect(joining()));
  }

  private static String methodOf(int number, Snippet snippet) {
    String subscriptions =
        PUBLISHER
            .matcher(snippet.code())
            .results()
            .map(name -> "Flux.from(%s).blockLast();\n".formatted(name.group(1)))
            .collect(joining());
    return "// %s\nstatic void snippet%d() throws Exception {\n%s%s}\n"
        .formatted(snippet, number, snippet.codeWithSetUp(), subscriptions);
  }
}
