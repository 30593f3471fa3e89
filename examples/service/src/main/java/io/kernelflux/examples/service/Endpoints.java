package io.kernelflux.examples.service;

import io.kernelflux.Device;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Progress;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.function.Function;
import org.springframework.http.MediaType;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.web.reactive.function.BodyInserters;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The service's routes. Nothing here handles a disconnect: Spring turns it into a cancel, which
 * stops the loop on the device and frees its memory.
 */
final class Endpoints {
  record Status(String device, long memoryUsed, int requests) {}

  record Summary(int rows, int qubits, int rank) {}

  private final Device device;
  private final Stabilizers stabilizers;
  private final Limits limits;
  private final Admission admission;

  Endpoints(Device device, Limits limits, Admission admission) {
    this.device = device;
    this.stabilizers = Stabilizers.on(device);
    this.limits = limits;
    this.admission = admission;
  }

  RouterFunction<ServerResponse> routes() {
    return RouterFunctions.route()
        .POST("/canonicalize", this::canonicalize)
        .POST("/canonicalize/events", this::canonicalizeWithEvents)
        .GET("/status", request -> status())
        .build();
  }

  private Mono<ServerResponse> canonicalize(ServerRequest request) {
    CanonicalOptions options = Requests.options(request);
    return Requests.tableau(request, limits.bytes())
        .flatMap(tableau -> stabilizers.canonicalize(tableau, options))
        .flatMap(Endpoints::text);
  }

  private Mono<ServerResponse> canonicalizeWithEvents(ServerRequest request) {
    CanonicalOptions options = Requests.options(request);
    return Requests.tableau(request, limits.bytes())
        .map(tableau -> BodyInserters.fromServerSentEvents(events(tableau, options)))
        .flatMap(ServerResponse.ok().contentType(MediaType.TEXT_EVENT_STREAM)::body);
  }

  private Mono<ServerResponse> status() {
    return ServerResponse.ok()
        .bodyValue(new Status(device.info().id(), device.memory().used(), admission.underWay()));
  }

  private static Mono<ServerResponse> text(CanonicalForm form) {
    Mono<String> comment = Mono.justOrEmpty(form.pivots().describePermutation()).map("# "::concat);
    return ServerResponse.ok()
        .contentType(MediaType.TEXT_PLAIN)
        .header("Tableau-Rank", Integer.toString(form.pivots().rank()))
        .body(comment.concatWith(rows(form.tableau())).map(line -> line + "\n"), String.class);
  }

  /** The scope ends with the download, so the device has its memory back while rows are sent. */
  private Flux<ServerSentEvent<Object>> events(Tableau tableau, CanonicalOptions options) {
    return stabilizers
        .<Flux<ServerSentEvent<Object>>>usingMany(
            tableau,
            onDevice ->
                onDevice
                    .canonicalizeWithProgress(options)
                    .concatMap(progress -> eventsAt(progress, onDevice, options)))
        .concatMap(Function.identity())
        .onErrorResume(failure -> Mono.just(event("error", Problems.describe(failure))));
  }

  private static Mono<Flux<ServerSentEvent<Object>>> eventsAt(
      Progress progress, DeviceTableau onDevice, CanonicalOptions options) {
    Flux<ServerSentEvent<Object>> fraction = Flux.just(event("progress", progress.fraction()));
    return Mono.justOrEmpty(progress.result())
        .flatMap(
            pivots ->
                onDevice
                    .download()
                    .map(reduced -> result(CanonicalForm.of(reduced, pivots, options))))
        .map(fraction::concatWith)
        .defaultIfEmpty(fraction);
  }

  private static Flux<ServerSentEvent<Object>> result(CanonicalForm form) {
    Tableau kept = form.tableau();
    Summary summary = new Summary(kept.rows(), kept.qubits(), form.pivots().rank());
    return Flux.concat(
        Mono.justOrEmpty(form.pivots().describePermutation())
            .map(text -> event("permutation", text)),
        rows(kept).map(row -> event("row", row)),
        Mono.just(event("done", summary)));
  }

  /** Spells rows only as fast as the client takes them, and off the network's threads. */
  private static Flux<String> rows(Tableau tableau) {
    return Flux.range(0, tableau.rows()).map(tableau::row).subscribeOn(Schedulers.parallel());
  }

  private static ServerSentEvent<Object> event(String name, Object data) {
    return ServerSentEvent.builder(data).event(name).build();
  }
}
