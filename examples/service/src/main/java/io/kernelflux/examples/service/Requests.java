package io.kernelflux.examples.service;

import static org.springframework.http.HttpStatus.BAD_REQUEST;
import static org.springframework.http.HttpStatus.CONTENT_TOO_LARGE;
import static org.springframework.http.HttpStatus.UNSUPPORTED_MEDIA_TYPE;

import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.web.reactive.function.BodyExtractors;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;

/** Reads what a request asks for, and trusts none of it. */
final class Requests {
  private static final List<String> PARAMETERS = List.of("form", "phases");

  private Requests() {}

  static CanonicalOptions options(ServerRequest request) {
    // A misspelt parameter would otherwise get a well-formed answer to another question.
    for (String name : request.queryParams().keySet()) {
      if (!PARAMETERS.contains(name)) {
        throw notOneOf(PARAMETERS, "A parameter", name);
      }
    }
    return CanonicalOptions.defaults()
        .withForm(choice(request, "form", List.of(Form.values())).orElse(Form.STANDARD))
        .withPhases(choice(request, "phases", List.of(true, false)).orElse(true));
  }

  /** The content tells its own format, so the content type only serves to refuse a form. */
  static Mono<Tableau> tableau(ServerRequest request, int maxBytes) {
    return DataBufferUtils.join(request.body(BodyExtractors.toDataBuffers()), maxBytes)
        .onErrorMap(DataBufferLimitException.class, overflow -> tooLong(maxBytes))
        .map(Requests::drain)
        .doOnNext(body -> refuseForm(request, body))
        .defaultIfEmpty(new byte[0])
        .flatMap(body -> TableauFiles.read(new ByteArrayInputStream(body), "body", maxBytes))
        .doOnNext(Requests::requireRows);
  }

  private static void requireRows(Tableau tableau) {
    if (tableau.rows() == 0) {
      throw new ResponseStatusException(BAD_REQUEST, "The tableau has no rows.");
    }
  }

  /**
   * curl calls a body a form both with {@code -d}, which removes a file's line ends and so joins
   * its rows, and with {@code --data-binary}. A line end, or the zero byte that any binary format
   * has, shows that nothing was removed.
   */
  private static void refuseForm(ServerRequest request, byte[] body) {
    String type =
        String.valueOf(request.headers().firstHeader(HttpHeaders.CONTENT_TYPE))
            .toLowerCase(Locale.ROOT);
    boolean stripped =
        type.startsWith("application/x-www-form-urlencoded")
            && IntStream.range(0, body.length)
                .noneMatch(at -> body[at] == '\n' || body[at] == '\r' || body[at] == 0);
    if (stripped || type.startsWith("multipart/")) {
      throw new ResponseStatusException(
          UNSUPPORTED_MEDIA_TYPE,
          "The body is a form, which does not keep a file as it is: curl -d joins its lines. Use"
              + " curl --data-binary, and for text without a line end also -H 'Content-Type:"
              + " text/plain'.");
    }
  }

  /** A pooled buffer must not reach the parser's thread, since a cancel frees it at any moment. */
  private static byte[] drain(DataBuffer buffer) {
    try {
      byte[] bytes = new byte[buffer.readableByteCount()];
      buffer.read(bytes);
      return bytes;
    } finally {
      DataBufferUtils.release(buffer);
    }
  }

  private static <T> Optional<T> choice(ServerRequest request, String name, List<T> choices) {
    return request
        .queryParam(name)
        .map(
            given ->
                choices.stream()
                    .filter(choice -> choice.toString().equalsIgnoreCase(given))
                    .findFirst()
                    .orElseThrow(() -> notOneOf(choices, "The parameter " + name, given)));
  }

  private static ResponseStatusException notOneOf(List<?> choices, String what, String given) {
    String listed = choices.toString().toLowerCase(Locale.ROOT);
    return new ResponseStatusException(
        BAD_REQUEST, "%s is one of %s, not \"%s\".".formatted(what, listed, given));
  }

  private static ResponseStatusException tooLong(int maxBytes) {
    return new ResponseStatusException(
        CONTENT_TOO_LARGE,
        "A body may take %s bytes. A binary tableau is a quarter the size of Pauli text."
            .formatted(maxBytes));
  }
}
