package io.kernelflux.examples.service;

import io.kernelflux.Device;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.web.reactive.function.server.HandlerStrategies;
import org.springframework.web.reactive.function.server.RouterFunctions;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/** Puts the service's parts together, on Reactor Netty. */
final class Server {
  /** There is no authentication, so only this machine may connect. */
  static final String HOST = "127.0.0.1";

  private Server() {}

  /** Listens on the port, or on a free one for 0. The caller keeps the device. */
  static DisposableServer start(Device device, Limits limits, int port) {
    Admission admission = new Admission(limits);
    HttpHandler handler =
        RouterFunctions.toHttpHandler(
            new Endpoints(device, limits, admission).routes(),
            HandlerStrategies.empty()
                .codecs(codecs -> codecs.registerDefaults(true))
                .webFilter(admission)
                .exceptionHandler(Problems::answer)
                .build());
    return HttpServer.create()
        .host(HOST)
        .port(port)
        .handle(new ReactorHttpHandlerAdapter(handler))
        .bindNow();
  }
}
