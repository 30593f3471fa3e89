package io.kernelflux.examples.service;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceOptions;
import io.kernelflux.testkit.TestDevice;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import reactor.netty.DisposableServer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The service on a free port and a test device, with clients. Closing it checks for leaks. */
final class RunningService implements AutoCloseable {
  static final String TEXT = "/canonicalize";
  static final String EVENTS = "/canonicalize/events";
  static final String FORM = "application/x-www-form-urlencoded";
  static final Duration PATIENCE = Duration.ofSeconds(60);
  static final Limits LIMITS = new Limits(1 << 21, 4, PATIENCE);

  final TestDevice kit;
  private final DisposableServer server;
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  RunningService() {
    this(LIMITS, DeviceOptions.defaults());
  }

  RunningService(Limits limits, DeviceOptions options) {
    kit = TestDevice.open(options);
    server = Server.start(kit.device(), limits, 0);
  }

  static JsonNode json(String text) {
    return JsonMapper.shared().readTree(text);
  }

  InetSocketAddress address() {
    return (InetSocketAddress) server.address();
  }

  HttpResponse<String> post(String path, String body) {
    return post(path, "text/plain", body);
  }

  HttpResponse<String> post(String path, String type, String body) {
    return postAsync(path, type, body.getBytes(UTF_8)).join();
  }

  HttpResponse<String> post(String path, byte[] body) {
    return postAsync(path, body).join();
  }

  /** Has the content type that curl sends when it is given none. */
  CompletableFuture<HttpResponse<String>> postAsync(String path, byte[] body) {
    return postAsync(path, FORM, body);
  }

  private CompletableFuture<HttpResponse<String>> postAsync(String path, String type, byte[] body) {
    HttpRequest.Builder request = requestTo(path).header("Content-Type", type);
    return client.sendAsync(
        request.POST(BodyPublishers.ofByteArray(body)).build(), BodyHandlers.ofString());
  }

  /** Sends a request up to this many bytes of its body, for a client that will hang up. */
  Socket begin(String path, byte[] body, int sent) throws IOException {
    Socket socket = new Socket(Server.HOST, server.port());
    socket.setSoTimeout((int) PATIENCE.toMillis());
    String head = "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %s\r\n\r\n";
    socket.getOutputStream().write(head.formatted(path, body.length).getBytes(US_ASCII));
    socket.getOutputStream().write(body, 0, sent);
    return socket;
  }

  JsonNode status() {
    return json(
        client.sendAsync(requestTo("/status").build(), BodyHandlers.ofString()).join().body());
  }

  void awaitRequests(int count) {
    await("requests", count);
  }

  /** A client gets no word when the service notices a disconnect, so this asks until it has. */
  void await(String field, long value) {
    Instant deadline = Instant.now().plus(PATIENCE);
    long seen;
    do {
      seen = status().get(field).asLong();
    } while (seen != value && Instant.now().isBefore(deadline));
    assertThat(seen).as(field).isEqualTo(value);
  }

  @Override
  public void close() {
    try (kit) {
      awaitRequests(0);
    } finally {
      server.disposeNow();
    }
  }

  private HttpRequest.Builder requestTo(String path) {
    URI uri = URI.create("http://" + Server.HOST + ":" + server.port() + path);
    return HttpRequest.newBuilder(uri).timeout(PATIENCE);
  }
}
