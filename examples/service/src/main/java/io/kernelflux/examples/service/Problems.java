package io.kernelflux.examples.service;

import static org.springframework.http.HttpStatus.BAD_REQUEST;
import static org.springframework.http.HttpStatus.CONTENT_TOO_LARGE;
import static org.springframework.http.HttpStatus.INTERNAL_SERVER_ERROR;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.FileFormatException;
import java.util.Map;
import org.springframework.core.ResolvableType;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.codec.EncoderHttpMessageWriter;
import org.springframework.http.codec.HttpMessageWriter;
import org.springframework.http.codec.json.JacksonJsonEncoder;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.util.DisconnectedClientHelper;
import reactor.core.publisher.Mono;
import reactor.util.Loggers;

/** Tells a client what went wrong, as problem details in JSON. */
final class Problems {
  private static final HttpMessageWriter<Object> JSON =
      new EncoderHttpMessageWriter<>(new JacksonJsonEncoder());

  private Problems() {}

  static ProblemDetail describe(Throwable failure) {
    if (failure instanceof ErrorResponse refusal) {
      return refusal.getBody();
    }
    if (failure instanceof FileFormatException bad) {
      ProblemDetail problem = ProblemDetail.forStatusAndDetail(BAD_REQUEST, bad.getMessage());
      if (bad.line() > 0) {
        problem.setProperty("line", bad.line());
      }
      if (bad.column() > 0) {
        problem.setProperty("column", bad.column());
      }
      return problem;
    }
    if (failure instanceof IllegalArgumentException) {
      return ProblemDetail.forStatusAndDetail(BAD_REQUEST, failure.getMessage());
    }
    if (failure instanceof DeviceMemoryException) {
      return ProblemDetail.forStatusAndDetail(CONTENT_TOO_LARGE, failure.getMessage());
    }
    Loggers.getLogger(Problems.class).error("A request failed.", failure);
    return ProblemDetail.forStatusAndDetail(
        INTERNAL_SERVER_ERROR, "The request failed. The service's log has the cause.");
  }

  /** An answer that has begun cannot change, so its connection is broken off instead. */
  static Mono<Void> answer(ServerWebExchange exchange, Throwable failure) {
    ServerHttpResponse response = exchange.getResponse();
    if (response.isCommitted() || DisconnectedClientHelper.isClientDisconnectedException(failure)) {
      return Mono.error(failure);
    }
    ProblemDetail problem = describe(failure);
    response.setRawStatusCode(problem.getStatus());
    response.getHeaders().setContentType(MediaType.APPLICATION_PROBLEM_JSON);
    return JSON.write(
        Mono.just(problem), ResolvableType.forInstance(problem), null, response, Map.of());
  }
}
