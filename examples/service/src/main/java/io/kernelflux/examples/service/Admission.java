package io.kernelflux.examples.service;

import static org.springframework.http.HttpStatus.SERVICE_UNAVAILABLE;

import java.util.concurrent.Semaphore;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/**
 * Bounds the work in the service. A request has a place from before its body is read until its
 * answer is written, and one that finds no place is refused at once.
 */
final class Admission implements WebFilter {
  private final Limits limits;
  private final Semaphore places;

  Admission(Limits limits) {
    this.limits = limits;
    this.places = new Semaphore(limits.requests());
  }

  int underWay() {
    return limits.requests() - places.availablePermits();
  }

  @Override
  public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
    if (!exchange.getRequest().getMethod().equals(HttpMethod.POST)) {
      return chain.filter(exchange);
    }
    return Mono.using(
            () -> takePlace(exchange), taken -> chain.filter(exchange), Semaphore::release)
        .timeout(limits.time(), Mono.error(this::tooSlow));
  }

  private Semaphore takePlace(ServerWebExchange exchange) {
    if (!places.tryAcquire()) {
      exchange.getResponse().getHeaders().set(HttpHeaders.RETRY_AFTER, "1");
      throw new ResponseStatusException(
          SERVICE_UNAVAILABLE,
          "The service is at its limit of " + limits.requests() + " requests. Try again shortly.");
    }
    return places;
  }

  private ResponseStatusException tooSlow() {
    return new ResponseStatusException(
        SERVICE_UNAVAILABLE,
        "The request was cancelled at the time limit of " + limits.time().toSeconds() + " s.");
  }
}
